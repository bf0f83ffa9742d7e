"""Writes tests/fixtures/imaging/photos: one picture as DICOM and HEIC, beside what pydicom and Pillow read in each.

Needs numpy, Pillow, imagecodecs, pydicom and pillow-heif.
"""
import io
from pathlib import Path

import imagecodecs
import numpy as np
import pillow_heif
import pydicom
from PIL import Image, ImageCms, ImageOps
from pydicom import uid
from pydicom.encaps import encapsulate
from pydicom.pixels import apply_color_lut, convert_color_space

OUT = Path(__file__).parents[2] / "tests/fixtures/imaging/photos"
OUT.mkdir(exist_ok=True)
pillow_heif.register_heif_opener()
y, x = np.mgrid[:34, :48]
RGB = np.dstack([60 + 4 * x, 40 + 5 * y, np.where(x < 24, 200, 200 - 6 * (x - 24))]).astype("u1")
YBR = convert_color_space(RGB, "RGB", "YBR_FULL")
ADOBE = imagecodecs.cms_profile("adobergb")


def in_srgb(image, profile):
    return ImageCms.profileToProfile(image, io.BytesIO(profile), ImageCms.createProfile("sRGB"))


def dicom(name, photometric, pixels, syntax=uid.ExplicitVRLittleEndian, expected=None, **tags):
    file = pydicom.Dataset()
    file.SOPClassUID, file.SOPInstanceUID, file.Modality = uid.VLPhotographicImageStorage, "1.2.3", "XC"
    file.PatientID, file.PatientName, file.PatientBirthDate = "H-4711", "Surname^Forename", "19500102"
    file.Rows, file.Columns = RGB.shape[:2]
    file.SamplesPerPixel = 3 if photometric[:3] in ("RGB", "YBR") else 1
    file.BitsAllocated, file.BitsStored, file.HighBit, file.PixelRepresentation = 8, 8, 7, 0
    file.PhotometricInterpretation, file.PlanarConfiguration = photometric, 0
    file.PixelData = encapsulate([pixels], 2) if syntax == uid.JPEGBaseline8Bit else pixels.tobytes()
    file.update(tags)
    file.ensure_file_meta()
    file.file_meta.TransferSyntaxUID = uid.ExplicitVRLittleEndian if syntax == uid.RLELossless else syntax
    if syntax == uid.RLELossless:
        file.compress(syntax, generate_instance_uid=False)
    file.save_as(OUT / f"{name}.dcm", enforce_file_format=True)
    if not name.startswith("refused"):
        file = pydicom.dcmread(OUT / f"{name}.dcm")
        Image.fromarray(expected(file) if expected else file.pixel_array).save(OUT / f"{name}.dcm.png")


def jpeg(**options):
    Image.fromarray(RGB).save(stream := io.BytesIO(), "JPEG", quality=90, **options)
    return stream.getvalue()


dicom("rgb", "RGB", RGB)
dicom("planar", "RGB", RGB.transpose(2, 0, 1), uid.ImplicitVRLittleEndian, PlanarConfiguration=1)
pairs = YBR.reshape(-1, 6)[:, [0, 3, 1, 2]]
dicom("ybr-422", "YBR_FULL_422", pairs)
dicom("rle", "YBR_FULL", YBR, uid.RLELossless)
dicom("jpeg", "YBR_FULL_422", jpeg(subsampling=1), uid.JPEGBaseline8Bit)
# With no Adobe marker, and its planes numbered and not named, only the DICOM header says that they are RGB.
bare = jpeg(keep_rgb=True)
bare = bare[:2] + bare[bare.index(b"\xff\xdb") :]
bare = bare.replace(b"R\x11\0G\x11\0B\x11", b"\1\x11\0\2\x11\0\3\x11").replace(b"R\0G\0B\0", b"\1\0\2\0\3\0")
dicom("jpeg-rgb", "RGB", bare, uid.JPEGBaseline8Bit, lambda _: np.array(Image.open(io.BytesIO(jpeg(keep_rgb=True)))))
dicom("inverse", "MONOCHROME1", RGB[..., 0], expected=lambda file: 255 - file.pixel_array)
dicom("profile", "RGB", RGB, expected=lambda _: np.array(in_srgb(Image.fromarray(RGB), ADOBE)), ICCProfile=ADOBE)
palette = {}
for step, colour in enumerate(["Red", "Green", "Blue"], 1):
    palette[f"{colour}PaletteColorLookupTableDescriptor"] = [256, 0, 16]
    palette[f"{colour}PaletteColorLookupTableData"] = (np.arange(256) * 257 // step).astype("<u2").tobytes()
dicom("palette", "PALETTE COLOR", RGB[..., 0], expected=lambda file: (apply_color_lut(file.pixel_array, file) >> 8).astype("u1"), **palette)
dicom("refused-ct", "MONOCHROME2", RGB[..., 0], SOPClassUID=uid.CTImageStorage, Modality="CT")
dicom("refused-screen", "MONOCHROME2", RGB[..., 0], SOPClassUID=uid.SecondaryCaptureImageStorage, Modality="MR")
dicom("refused-slide", "MONOCHROME2", RGB[..., 0], SOPClassUID=uid.VLWholeSlideMicroscopyImageStorage)
dicom("refused-frames", "MONOCHROME2", RGB[..., :2], NumberOfFrames=2)

turned = Image.Exif()
turned[0x0112] = 6
for name, options in {"turned": {"exif": turned.tobytes()}, "profile": {"icc_profile": ADOBE}}.items():
    Image.fromarray(RGB).save(OUT / f"{name}.heic", quality=90, **options)
    image = ImageOps.exif_transpose(Image.open(OUT / f"{name}.heic"))
    image = in_srgb(image, ADOBE) if name == "profile" else image
    Image.fromarray(np.array(image)).save(OUT / f"{name}.heic.png")
Image.fromarray(RGB).save(OUT / "refused-hdr.heic", color_primaries=9, transfer_characteristics=18, save_nclx_profile=True)
