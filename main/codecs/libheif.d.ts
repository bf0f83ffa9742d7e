declare module 'libheif-js/libheif-wasm/libheif.js' {
  /** An object in the library's memory. */
  export interface Handle {
    readonly $$: { readonly ptr: number };
  }
  interface Failure {
    readonly code: unknown;
  }
  interface Image {
    readonly image: Handle;
    readonly channels: { width: number; height: number; stride: number; data: Uint8Array }[];
  }
  export interface Libheif {
    readonly HEAPU8: Uint8Array;
    readonly heif_colorspace: { heif_colorspace_RGB: unknown };
    readonly heif_chroma: { heif_chroma_interleaved_RGB: unknown };
    _malloc(bytes: number): number;
    _free(at: number): void;
    heif_context_alloc(): Handle;
    heif_context_free(context: Handle): void;
    heif_context_read_from_memory(context: Handle, file: Uint8Array): Failure;
    heif_js_context_get_primary_image_handle(context: Handle): Handle | Failure;
    heif_image_handle_release(handle: Handle): void;
    heif_image_handle_get_width(handle: Handle): number;
    heif_image_handle_get_height(handle: Handle): number;
    heif_js_decode_image2(handle: Handle, colours: unknown, chroma: unknown): Promise<Image | Failure>;
    heif_image_release(image: Handle): void;
    _heif_image_handle_get_raw_color_profile_size(handle: number): number;
    _heif_image_handle_get_raw_color_profile(error: number, handle: number, to: number): void;
    _heif_image_handle_get_nclx_color_profile(error: number, handle: number, to: number): void;
    _heif_nclx_color_profile_free(profile: number): void;
  }
  export default function start(options: object): Libheif;
}
