- id: chamfer
  name: chamfer check
  description: Gives a browser's verdict on WebGL shaders
  entry: chamfer check
  language: rust
  files: (?i)\.(glsl([vf]|es)?|essl|vert(ex)?|frag(ment)?|tes[ce]|geom|comp|[vf]sh?|(v|f|vertex|fragment)shader|[cm]?[jt]s|[jt]sx|html?|vue|svelte)$
  require_serial: true
