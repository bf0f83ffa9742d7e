import type { DatasetOrigin } from '../../data/dataset';
import { isBuiltIn, type NetworkId } from '../../data/network';
import { POOLED_BLOCKS } from '../../imaging/embedding/describe';
import { counted } from '../../wording';
import { paragraph, placed, subsection, type Block, type Sentences } from '../document';
import { cite } from '../references';

const TEXTURE = `texture, by grey-level co-occurrence ${cite('Haralick et al. 1973')}, local binary patterns ${cite('Ojala et al. 2002')} and wavelet energies`;

/** What each extractor does to a picture, and what it then measures. */
const STEPS: Readonly<Record<string, Record<'preparation' | 'measures', Sentences> | undefined>> = {
  dermoscopy: {
    preparation: [
      'Each picture was brought to 512 pixels on its longer side. Hairs were painted over from their sides, and dark corners and bars were left out.',
      `The colour cast was removed by the Shades of Grey method ${cite('Finlayson and Trezzi 2004')}.`,
      `Unless an outline had been drawn or supplied, the lesion was taken to be the central region whose colour stood out from the skin, by Otsu’s threshold ${cite('Otsu 1979')}.`,
    ],
    measures: `Fixed calculations measured its asymmetry, border, colour (in CIE L*a*b*), dots, network and streaks, pigment relief, and ${TEXTURE}. No size is in millimetres.`,
  },
  histopathology: {
    preparation: 'Pictures longer than 1,024 pixels were reduced to that.',
    measures: [
      `Haematoxylin and eosin were separated by colour deconvolution with fixed stain colours ${cite('Ruifrok and Johnston 2001')}, and nuclei were found by Otsu’s threshold ${cite('Otsu 1979')} on haematoxylin and a watershed.`,
      `Fixed calculations measured the stains, the nuclei’s density, size, shape, alignment and chromatin, colour (in CIE L*a*b*), and ${TEXTURE}. Sizes are in pixels.`,
    ],
  },
  photo: {
    preparation: 'Each picture was brought to 512 pixels on its longer side, and nothing in it was outlined.',
    measures: `Fixed calculations measured the whole picture’s colour (in CIE L*a*b*) and ${TEXTURE}.`,
  },
};

function describeNetwork(network: NetworkId, modality: string): Sentences {
  const { features, width, height, mean, sd, sha256 } = network;
  const input = `resized to ${width} × ${height} pixels and normalised (mean ${mean.join(', ')}; SD ${sd.join(', ')})`;
  const numbers = counted(features, 'feature');
  if (!isBuiltIn(network))
    return `Each picture, ${input}, was described by ${numbers} from a supplied ONNX network (SHA-256 ${sha256}).`;
  return [
    `Each ${modality === 'dermoscopy' ? 'lesion, cropped,' : 'picture,'} ${input}, was described by ${numbers} from the vision transformer DINOv2-small ${cite('Oquab et al. 2024')}: the mean and spread of its patch tokens over the last ${POOLED_BLOCKS} blocks.`,
    `The network was not trained further (Meta AI, Apache License 2.0; weights’ SHA-256 ${sha256}).`,
  ];
}

/** `withNetwork` says whether any network's features were among the predictors. */
export function imageMethods({ extractor }: DatasetOrigin, withNetwork = true): Block[] {
  if (!extractor) return [];
  const { modality, version, network, networkOnly, tiling, micronsPerPixel } = extractor;
  return subsection(
    'Images',
    paragraph(
      `Images went through Consilium’s ${modality} extractor, version ${version}${network && withNetwork ? ', with a pretrained network' : ''}, as the supplement describes.`,
      tiling &&
        `Each slide was cut into tiles of ${tiling.size} pixels at ${micronsPerPixel ? `${micronsPerPixel} µm a pixel` : 'its own scale'}. Glass, pen and blur were left out, and up to ${tiling.most} tiles were taken evenly from the rest. A training tile had the class of any region drawn around it. The others had their slide’s, unless that class was drawn on the slide.`,
    ),
    placed(
      'supplement',
      paragraph(
        !tiling && 'Each file’s stored rotation and colour profile were applied.',
        STEPS[modality]?.preparation,
        modality === 'dermoscopy' &&
          version > 1 &&
          'Marks outside the lesion that were far darker, bluer or yellower than the skin were painted over from the skin nearby.',
        !networkOnly && STEPS[tiling ? 'histopathology' : modality]?.measures,
      ),
      network && withNetwork && paragraph(describeNetwork(network, modality)),
    ),
  );
}
