import { dilate } from '../morphology';
import { areaOf, fullMask, maskWhere, planeOf, type Mask, type Picture } from '../raster';
import { isOnFrame, maskOfRegions, regionsOf } from '../regions';
import { percentiles } from '../statistics';

/** The lens tube is darker than this share of the bright skin. */
const DARK = 0.4;
/** The blurred edge of the tube, as a share of the picture's longer side. */
const PENUMBRA = 0.025;

/** The part of a picture that shows skin: all but dark corners and black bars. */
export function fieldOfView(picture: Picture): Mask {
  const { width, height, rgb } = picture;
  const brightness = planeOf(picture, (i) => Math.max(rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2])).values;
  const limit = DARK * percentiles(brightness, [0.9])[0];
  // A dark lesion may reach the edge too, but it then also lies near the middle.
  const isCentral = (i: number) =>
    Math.hypot((i % width) / width - 0.5, Math.floor(i / width) / height - 0.5) < 0.3;
  const dark = maskWhere(picture, (i) => brightness[i] < limit && !isCentral(i));
  const corners = [0, width - 1, width * (height - 1), width * height - 1];
  const isBar = (region: Int32Array) =>
    region.filter((pixel) => isOnFrame(picture, pixel)).length > region.length / 4;
  const surround = regionsOf(dark).filter(
    (region) => corners.some((corner) => region.includes(corner)) || isBar(region),
  );
  const hidden = dilate(maskOfRegions(picture, surround), PENUMBRA * Math.max(width, height)).inside;
  const field = maskWhere(picture, (i) => !hidden[i]);
  return areaOf(field) > 0.1 * width * height ? field : fullMask(picture);
}
