appId: org.consilium.desktop
productName: Consilium
artifactName: ${name}-${version}-${os}-${arch}.${ext}
icon: resources/icon.png
directories:
  output: dist
publish: null
afterPack: ./scripts/after-pack.js

# better-sqlite3 ships Node-API binaries, so nothing is compiled.
npmRebuild: false
electronLanguages: [en-US, en]
files:
  - out/{main,preload,renderer}/**
  - resources/{icon.png,samples/**}
  - '!**/node_modules/node-addon-api/**'
  - '!**/node_modules/better-sqlite3/{build,deps,src}/**'
  - '!**/node_modules/better-sqlite3/prebuilds/!(${platform}-${arch}).node'
  - '!**/node_modules/wasm-vips/lib/!(vips.wasm|vips-node.mjs)'
  - '!**/node_modules/libheif-js/{libheif/**,libheif-wasm/*bundle*}'
  - '!**/licences.md'
  - from: out/node_modules
    to: out/node_modules
    filter: ['**', '!*/bin/*/!(${platform})/**', '!*/bin/*/*/!(${arch})/**']
# libvips, libheif and jschardet are LGPL, so they stay separate files that can be replaced.
asarUnpack:
  - '**/node_modules/{better-sqlite3,jschardet,libheif-js,onnxruntime-node,wasm-vips}/**'
extraResources:
  - { from: .cache/networks, to: networks, filter: ['*.safetensors'] }
  - { from: resources/licences, to: licences }
  - { from: LICENSE, to: licences/consilium.txt }
  - { from: NOTICE.md, to: licences/NOTICE.md }
  - { from: out/main/licences.md, to: licences/main-process.md }
  - { from: out/renderer/licences.md, to: licences/window.md }
  - { from: node_modules/better-sqlite3/LICENSE, to: licences/better-sqlite3.txt }
  - { from: node_modules/fflate/LICENSE, to: licences/fflate.txt }
  - { from: node_modules/jschardet/LICENSE, to: licences/jschardet.txt }
  - { from: node_modules/libheif-js/libheif-wasm/LICENSE, to: licences/libheif.txt }
  - { from: node_modules/wasm-vips/LICENSE, to: licences/wasm-vips.txt }
  - { from: node_modules/wasm-vips/THIRD-PARTY-NOTICES.md, to: licences/libvips.md }

fileAssociations:
  - ext: consilium
    name: Consilium workspace
    description: Consilium workspace
    mimeType: application/x-consilium
    role: Editor

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true

win:
  target: nsis
nsis:
  oneClick: false
  # It offers "only for me" first, which needs no administrator and registers the file type for that user.
  perMachine: false
  license: LICENSE

mac:
  target: dmg
  # ONNX Runtime's binary needs 14. On 13 its WebAssembly build runs.
  minimumSystemVersion: '13.0'
  category: public.app-category.medical

linux:
  target: AppImage
  # The command line is called consilium.
  executableName: consilium-desktop
  category: Science
  maintainer: The Consilium maintainers
