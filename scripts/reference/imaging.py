"""Writes tests/fixtures/imaging: generated pictures, and what scikit-image measures in them.

Run with Debian's python3-skimage: /usr/bin/python3 scripts/reference/imaging.py
With a folder of dermoscopy JPEG files as its argument, it prints the CPU milliseconds that a plain
scikit-image pipeline takes for each, which tests/bench/images.bench.ts compares with ours.
"""
import json
import sys
import time
from pathlib import Path

import numpy as np
import skimage
import tifffile
from PIL import Image
from scipy import ndimage, stats
from skimage import color, feature, filters, measure, morphology

FIXTURES = Path(__file__).resolve().parents[2] / "tests" / "fixtures" / "imaging"
ANGLES = np.arange(4) * np.pi / 4
LEVELS = 32
PAIR_DISTANCE = 3
PATTERN_RADIUS = 2
# rgb2hed divides natural logarithms by ln(1e-6), which gives a sixth of the optical density.
OPTICAL_DENSITY = 6


def generated_tile(seed, grain):
    """Smooth random amounts of haematoxylin and eosin, with sensor noise."""
    random = np.random.default_rng(seed)
    fields = [ndimage.gaussian_filter(random.normal(size=(48, 64)), grain) for _ in range(2)]
    amounts = [np.clip(0.06 + 0.03 * field / field.std(), 0, None) for field in fields]
    rgb = color.hed2rgb(np.dstack([*amounts, np.zeros((48, 64))]))
    return np.clip(255 * rgb + random.normal(0, 3, rgb.shape), 1, 255).astype(np.uint8)


def co_occurrence(grey, mask, distance):
    """Pixels outside the mask take an extra level, whose pairs are dropped."""
    levels = np.where(mask, grey * LEVELS // 256, LEVELS).astype(np.uint8)
    pairs = feature.graycomatrix(levels, [distance], ANGLES, LEVELS + 1, symmetric=True)[:-1, :-1]
    names = ["contrast", "homogeneity", "energy", "correlation"]
    values = {name: feature.graycoprops(pairs, name).mean() for name in names}
    values["entropy"] = stats.entropy(pairs.reshape(-1, len(ANGLES)), base=2).mean()
    return {f"glcm_{name}": value for name, value in values.items()}


def pattern_shares(grey, mask, points, radius):
    codes = feature.local_binary_pattern(grey, points, radius, "uniform")
    inner = (slice(radius, -radius),) * 2
    counts = np.bincount(codes[inner][mask[inner]].astype(int), minlength=points + 2)
    return {f"lbp_{code}": count / counts.sum() for code, count in enumerate(counts)}


def starlet_energies(plane, levels):
    energies = []
    for level in range(levels):
        kernel = np.zeros(4 * 2**level + 1)
        kernel[:: 2**level] = np.array([1, 4, 6, 4, 1]) / 16
        coarse = ndimage.convolve(plane, np.outer(kernel, kernel), mode="nearest")
        energies.append(np.sqrt(np.mean((plane - coarse) ** 2)))
        plane = coarse
    return energies


def distribution(values):
    low, high = np.percentile(values, [5, 95])
    return {"mean": values.mean(), "sd": values.std(), "skew": stats.skew(values, axis=None), "low": low, "high": high}


def expected_of(rgb):
    grey = 255 * color.rgb2gray(rgb)
    rows, columns = np.indices(grey.shape)
    masks = {"whole": np.ones(grey.shape, bool), "disc": np.hypot(columns - 30, rows - 22) < 19.5}
    stains = OPTICAL_DENSITY * color.rgb2hed(rgb)
    lab = color.rgb2lab(rgb)
    return {
        **{
            name: {**co_occurrence(grey, mask, PAIR_DISTANCE), **pattern_shares(grey, mask, 8, PATTERN_RADIUS)}
            for name, mask in masks.items()
        },
        "haematoxylin": distribution(stains[..., 0]),
        "eosin": distribution(stains[..., 1]),
        "lab": [distribution(lab[..., channel]) for channel in range(3)],
        "starlet": starlet_energies(lab[..., 0], 3),
        "otsu": filters.threshold_otsu(grey, 1024),
    }


def write_formats(folder):
    """One picture, orange on the left and blue on the right, as other programs save it."""
    folder.mkdir(exist_ok=True)
    rgb = np.empty((32, 48, 3), np.uint8)
    rgb[:, :24], rgb[:, 24:] = (200, 120, 40), (40, 80, 160)
    picture = Image.fromarray(rgb)
    picture.save(folder / "colour.bmp")
    picture.quantize(2).save(folder / "palette.bmp")
    picture.quantize(2).save(folder / "palette.png")
    picture.save(folder / "lzw.tif", compression="tiff_lzw")
    picture.save(folder / "progressive.jpg", quality=95, progressive=True)
    tifffile.imwrite(folder / "16-bit.tif", rgb.astype(np.uint16) * 257, photometric="rgb", compression="zlib")
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "Patient Name"
    picture.transpose(Image.ROTATE_90).save(folder / "sideways.jpg", quality=95, exif=exif)
    Image.fromarray(rgb[..., 0]).save(folder / "grey.png")
    Image.fromarray(rgb[..., 0].astype(np.uint16) * 257).save(folder / "grey-16-bit.png")
    alpha = np.where(rgb[..., 0] == 200, 255, 0).astype(np.uint8)
    Image.fromarray(np.dstack([rgb, alpha])).save(folder / "alpha.png")
    Image.fromarray(np.dstack([rgb[..., 0], alpha]), "LA").save(folder / "grey-alpha.png")


def write_fixtures():
    FIXTURES.mkdir(parents=True, exist_ok=True)
    tiles = {"fine.png": generated_tile(1, 1), "coarse.png": generated_tile(2, 4)}
    for name, rgb in tiles.items():
        Image.fromarray(rgb).save(FIXTURES / name)
    expected = {"skimage": skimage.__version__, "tiles": {name: expected_of(rgb) for name, rgb in tiles.items()}}
    (FIXTURES / "expected.json").write_text(json.dumps(expected, indent=2) + "\n")
    write_formats(FIXTURES / "formats")


def plain_pipeline(path):
    """Otsu on blurred blue, then colour, shape, co-occurrence and binary patterns."""
    rgb = np.asarray(Image.open(path).convert("RGB"))
    blue = filters.gaussian(rgb[..., 2], 3)
    dark = morphology.binary_opening(blue < filters.threshold_otsu(blue), morphology.disk(3))
    labels = measure.label(ndimage.binary_fill_holes(dark))
    region = max(measure.regionprops(labels), key=lambda candidate: candidate.area)
    mask = labels == region.label
    grey = (255 * color.rgb2gray(rgb)).astype(np.uint8)
    return (
        [distribution(channel) for space in (rgb, color.rgb2lab(rgb)) for channel in space[mask].T],
        [region.perimeter, region.eccentricity, region.solidity, region.extent],
        [co_occurrence(grey.astype(int), mask, distance) for distance in (1, 3, 5)],
        [pattern_shares(grey, mask, points, radius) for points, radius in ((8, 1), (16, 2))],
    )


def time_pipeline(folder):
    paths = sorted(Path(folder).glob("*.jpg"))[::5]
    start = time.process_time()
    for path in paths:
        plain_pipeline(path)
    print(1000 * (time.process_time() - start) / len(paths))


if __name__ == "__main__":
    if len(sys.argv) > 1:
        time_pipeline(sys.argv[1])
    else:
        write_fixtures()
