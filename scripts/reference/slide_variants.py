"""Writes one small picture in the ways that slides are stored, to tests/fixtures/slides.

Needs tifffile, imagecodecs, and OpenJPEG's opj_compress. The picture is `gradient` in tests/unit/imaging/slides.test.ts.
"""
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import tifffile
from PIL import Image

FOLDER = Path('tests/fixtures/slides')
y, x = np.mgrid[:128, :128]
PADDED = np.dstack([100 + x, 40 + y, 220 - (x + y) // 2]).astype('u1')
PICTURE = PADDED[:80, :100]
TILED = dict(tile=(64, 64), photometric='rgb')
APERIO = dict(description='Aperio Image Library|MPP = 0.5', metadata=None)
SCALE = dict(resolution=(20000, 20000), resolutionunit='CENTIMETER')


def write(name, data=PICTURE, **options):
    tifffile.imwrite(FOLDER / name, data, **options)


def ycbcr_tiles(step):
    planes = np.array(Image.fromarray(PADDED).convert('YCbCr'))
    for top, left in [(0, 0), (0, 64), (64, 0), (64, 64)]:
        tile = planes[top:top + 64, left:left + 64]
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, 'a.raw').write_bytes(tile[..., 0].tobytes() + tile[:, ::step, 1].tobytes() + tile[:, ::step, 2].tobytes())
            shape = f'64,64,3,8,u@1x1:{step}x1:{step}x1'
            subprocess.run(['opj_compress', '-i', 'a.raw', '-o', 'a.j2k', '-mct', '0', '-F', shape], cwd=folder, check=True)
            yield Path(folder, 'a.j2k').read_bytes()


for name, step in [('jpeg-2000-ycbcr.svs', 1), ('jpeg-2000-ycbcr-422.svs', 2)]:
    write(name, ycbcr_tiles(step), shape=PICTURE.shape, dtype='u1', compression=33003, **TILED, **APERIO)
write('jpeg-2000-rgb.svs', compression=33005, compressionargs={'codecformat': 'j2k'}, **TILED, **APERIO)
write('jpeg-rgb.svs', compression='jpeg', compressionargs={'level': 95, 'outcolorspace': 'rgb'}, subsampling=(1, 1), **TILED, **APERIO)
write('strips.svs', compression='zlib', predictor=True, rowsperstrip=24, photometric='rgb', **APERIO)
write('lzw-big-endian.tif', compression='lzw', predictor=True, byteorder='>', **TILED, **SCALE)
write('16-bits.tif', PICTURE.astype('u2') * 257, compression='zlib', predictor=True, **TILED, **SCALE)
write('imagej.tif', imagej=True, compression='zlib', predictor=True, resolution=(2, 2), metadata={'unit': 'um'})
with tifffile.TiffWriter(FOLDER / 'label-first-planar.ome.tif', bigtiff=True) as file:
    packed = dict(compression='zlib', predictor=True)
    file.write(np.zeros((40, 50, 3), 'u1'), metadata={'Name': 'label', 'PhysicalSizeX': 9}, **packed, **TILED)
    planar = dict(planarconfig='separate', **packed, **TILED)
    file.write(np.moveaxis(PICTURE, 2, 0), subifds=1, metadata={'PhysicalSizeX': 0.5}, **planar)
    file.write(np.moveaxis(np.array(Image.fromarray(PICTURE).reduce(2)), 2, 0), subfiletype=1, **planar)
