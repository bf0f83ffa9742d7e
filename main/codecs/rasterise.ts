import cyrillic from '@fontsource-variable/inter/files/inter-cyrillic-wght-normal.woff2?inline';
import greek from '@fontsource-variable/inter/files/inter-greek-wght-normal.woff2?inline';
import extended from '@fontsource-variable/inter/files/inter-latin-ext-wght-normal.woff2?inline';
import latin from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?inline';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import wasm from '@resvg/resvg-wasm/index_bg.wasm?url&inline';
import { atPrintResolution, PRINT_SCALE } from '@core/report/drawing/png';
import type { Rasterise } from '@core/report/writers/word';

const bytesOf = (dataUrl: string) => Buffer.from(dataUrl.slice(dataUrl.indexOf(',') + 1), 'base64');

let loading: Promise<void> | undefined;

/** It needs no browser and none of the system's fonts, so the command line can use it. */
export async function loadRasteriser(): Promise<Rasterise> {
  await (loading ??= initWasm(bytesOf(wasm)));
  const fontBuffers = [latin, extended, greek, cyrillic].map(bytesOf);
  return (svg) => {
    const renderer = new Resvg(svg, { font: { fontBuffers }, fitTo: { mode: 'zoom', value: PRINT_SCALE } });
    const picture = renderer.render();
    try {
      return atPrintResolution(picture.asPng());
    } finally {
      picture.free();
      renderer.free();
    }
  };
}
