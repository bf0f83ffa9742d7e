import OpenSeadragon from 'openseadragon';
import { onBeforeUnmount, onMounted, shallowRef, watchEffect, type Ref } from 'vue';
import { PIECE_SIDE, type SlideSource } from '@core/contract/slides';
import type { Point, Size } from '@core/imaging/raster';
import type { Area } from '@core/imaging/slides/source';
import { clamp } from '@core/numbers';

// The library adds an inline style, which our policy forbids, unless it finds this. Outside HTML's namespace it is no style.
document.head
  .appendChild(document.createElementNS(null, 'style'))
  .setAttribute('data-openseadragon-mobile-css', '');

interface Zooming {
  readonly size: Size;
  readonly source: SlideSource | null;
  /** Whether the file is to be read, at so many screen pixels for one of the slide. */
  wantsDetail(scale: number): boolean;
  /** True if it has taken a press or a drag, which then does not move the view. */
  takesPointer(point: Point): boolean;
  onFailure(): unknown;
}

/** A slide's pieces in `element`. All places are in the pixels of its finest level. */
export function useDeepZoom(element: Readonly<Ref<HTMLElement | null>>, options: Zooming) {
  const { width, height } = options.size;
  const view = shallowRef<Area & { scale: number }>();
  const pieces = shallowRef<OpenSeadragon.TiledImage>();
  let viewer: OpenSeadragon.Viewer;

  function follow(): void {
    const { x, y, ...bounds } = viewer.viewport.getBounds(true).times(width);
    const scale = viewer.viewport.getContainerSize().x / bounds.width;
    view.value = { x, y, width: bounds.width, height: bounds.height, scale };
  }

  function trace(event: { position: OpenSeadragon.Point; preventDefaultAction?: boolean }): void {
    const { x, y } = viewer.viewport.pointFromPixel(event.position, true).times(width);
    event.preventDefaultAction = options.takesPointer([x, y]);
  }

  onMounted(() => {
    viewer = OpenSeadragon({
      ...{ element: element.value as HTMLElement, drawer: 'canvas', showNavigationControl: false },
      ...{ keyboardNavEnabled: false, gestureSettingsMouse: { clickToZoom: false }, zoomPerScroll: 1.4 },
      ...{ animationTime: 0.3, maxZoomPixelRatio: 2, minZoomImageRatio: 1 },
      // Each piece on its way takes a worker, so only the level in view is asked for.
      ...{ immediateRender: true, imageLoaderLimit: 2, minPixelRatio: 0.7, maxImageCacheCount: 150 },
    });
    Object.assign(viewer.canvas, {
      role: 'group',
      ariaLabel: 'Slide. Plus and minus zoom, and Shift with an arrow pans.',
    });
    viewer.addHandler('viewport-change', follow);
    viewer.addHandler('canvas-press', trace);
    viewer.addHandler('canvas-drag', trace);
    viewer.addHandler('tile-load-failed', options.onFailure);
    viewer.world.addHandler('add-item', ({ item }) => {
      pieces.value = item;
      viewer.viewport.goHome(true);
      follow();
    });
    const finest = Math.ceil(Math.log2(Math.max(width, height)));
    const getTileUrl = (level: number, x: number, y: number) =>
      `/slides/${options.source}/${finest - level}/${x}/${y}`;
    viewer.addTiledImage({ opacity: 0, tileSource: { width, height, tileSize: PIECE_SIDE, getTileUrl } });
  });
  onBeforeUnmount(() => viewer.destroy());
  // What is clear is not loaded.
  watchEffect(() => pieces.value?.setOpacity(Number(options.wantsDetail(view.value?.scale ?? 0))));

  function centre(): Point {
    const { x, y } = viewer.viewport.getCenter().times(width);
    return [x, y];
  }

  return {
    view,
    centre,
    focus: () => viewer.canvas.focus(),
    fit: () => viewer.viewport.goHome(),
    zoom: (factor: number) => viewer.viewport.zoomBy(factor).applyConstraints(),
    /** By shares of the view's height. */
    pan([right, down]: Point): void {
      const [[x, y], step] = [centre(), viewer.viewport.getBounds().height * width];
      const to = new OpenSeadragon.Point(
        clamp(x + right * step, 0, width),
        clamp(y + down * step, 0, height),
      );
      viewer.viewport.panTo(to.divide(width));
    },
    goTo: (area: Area) =>
      viewer.viewport.fitBounds(
        new OpenSeadragon.Rect(area.x, area.y, area.width, area.height).times(1 / width),
      ),
  };
}
