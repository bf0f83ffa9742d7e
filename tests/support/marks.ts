// Marks that clinics leave on pictures, and that say nothing about the lesion. Imports are relative, for Playwright.
import type { Picture } from '../../core/imaging/raster';
import type { Random } from '../../core/random';
import { paint } from './images';

type Overlay = (x: number, y: number) => readonly number[] | false;

/** `overlay` takes shares of the width, for both directions. */
export const overlaid = ({ width, height, rgb }: Picture, overlay: Overlay) =>
  paint(width, height, (x, y) => {
    const at = 3 * (y * width + x);
    return overlay(x / width, y / width) || [rgb[at], rgb[at + 1], rgb[at + 2]];
  });

export const MARKS = {
  ink(picture: Picture, random: Random) {
    const dots = [0.12, 0.88].flatMap((x) => [0.15, 0.55].map((y) => [x, y + 0.05 * random()]));
    return overlaid(
      picture,
      (x, y) => dots.some(([a, b]) => Math.hypot(x - a, y - b) < 0.025) && [110, 60, 150],
    );
  },
  ruler(picture: Picture, random: Random) {
    const [left, base] = [0.1 + 0.2 * random(), (picture.height / picture.width) * (0.9 + 0.07 * random())];
    return overlaid(picture, (x, y) => {
      const ticks = (x - left) / 0.02;
      const length = ticks % 1 > 0.25 ? 0.004 : Math.floor(ticks) % 5 ? 0.03 : 0.06;
      return ticks >= 0 && ticks < 30.25 && y <= base && y > base - length && [30, 30, 30];
    });
  },
  corner(picture: Picture, random: Random) {
    const radius = 0.2 + 0.1 * random();
    return overlaid(picture, (x, y) => Math.hypot(x, y) < radius && [12, 10, 10]);
  },
};
