import { GlProgram, GpuProgram, ShaderStage } from 'pixi.js'
import { ROW } from './table.ts'

// The same shader in two languages. Each sprite has four vertices, whose aPosition is a corner of the unit square.
// Pixi's mesh pipe fills the uniforms, by these names, with the parents' transforms, tints and alpha.

const GLSL_VERTEX = `#version 300 es
in vec2 aPosition;
out vec2 vUV;
out vec4 vColor;
uniform mat3 uProjectionMatrix;
uniform mat3 uWorldTransformMatrix;
uniform vec4 uWorldColorAlpha;
uniform vec2 uResolution;
uniform mat3 uTransformMatrix;
uniform vec4 uColor;
uniform float uRound;
uniform highp sampler2D uPoses;
uniform highp sampler2D uLooks;
uniform highp sampler2D uCuts;

ivec2 texel(int index) {
  return ivec2(index % ${ROW}, index / ${ROW});
}

void main() {
  vec4 pose = texelFetch(uPoses, texel(gl_VertexID / 4), 0);
  ivec2 look = ivec2(texelFetch(uLooks, texel(gl_VertexID / 4), 0).xy);
  vec4 edges = texelFetch(uCuts, texel(3 * look.y), 0);
  vec4 ways = texelFetch(uCuts, texel(3 * look.y + 2), 0);
  vUV = texelFetch(uCuts, texel(3 * look.y + 1), 0).xy + ways.xy * aPosition.x + ways.zw * aPosition.y;
  vColor = vec4(vec3((look.xxx >> ivec3(16, 8, 0)) & 255) / 255.0, 1.0) * uColor * uWorldColorAlpha;

  vec2 corner = mix(edges.xy, edges.zw, aPosition) * pose.w;
  vec2 place = pose.xy + corner * cos(pose.z) + vec2(-corner.y, corner.x) * sin(pose.z);
  vec2 clip = (uProjectionMatrix * uWorldTransformMatrix * uTransformMatrix * vec3(place, 1.0)).xy;
  if (uRound == 1.0) clip = floor((clip * 0.5 + 0.5) * uResolution + 0.5) / uResolution * 2.0 - 1.0;
  gl_Position = vec4(clip, 0.0, 1.0);
}`

const GLSL_FRAGMENT = `#version 300 es
in vec2 vUV;
in vec4 vColor;
out vec4 finalColor;
uniform sampler2D uTexture;

void main() {
  finalColor = texture(uTexture, vUV) * vColor;
}`

const WGSL = `
struct GlobalUniforms {
  uProjectionMatrix: mat3x3<f32>,
  uWorldTransformMatrix: mat3x3<f32>,
  uWorldColorAlpha: vec4<f32>,
  uResolution: vec2<f32>,
}
struct LocalUniforms {
  uTransformMatrix: mat3x3<f32>,
  uColor: vec4<f32>,
  uRound: f32,
}
struct Corner {
  @builtin(position) clip: vec4<f32>,
  @location(0) uv: vec2<f32>,
  @location(1) color: vec4<f32>,
}
@group(0) @binding(0) var<uniform> globalUniforms: GlobalUniforms;
@group(1) @binding(0) var<uniform> localUniforms: LocalUniforms;
@group(2) @binding(0) var uTexture: texture_2d<f32>;
@group(2) @binding(1) var uSampler: sampler;
@group(3) @binding(0) var uPoses: texture_2d<f32>;
@group(3) @binding(1) var uLooks: texture_2d<f32>;
@group(3) @binding(2) var uCuts: texture_2d<f32>;

fn texel(index: u32) -> vec2<u32> {
  return vec2(index % ${ROW}, index / ${ROW});
}

@vertex
fn mainVertex(@location(0) aPosition: vec2<f32>, @builtin(vertex_index) index: u32) -> Corner {
  let pose = textureLoad(uPoses, texel(index / 4), 0);
  let look = vec2<u32>(textureLoad(uLooks, texel(index / 4), 0).xy);
  let edges = textureLoad(uCuts, texel(3 * look.y), 0);
  let ways = textureLoad(uCuts, texel(3 * look.y + 2), 0);
  let uv = textureLoad(uCuts, texel(3 * look.y + 1), 0).xy + ways.xy * aPosition.x + ways.zw * aPosition.y;
  let color = vec4(unpack4x8unorm(look.x).bgr, 1.0) * localUniforms.uColor * globalUniforms.uWorldColorAlpha;

  let corner = mix(edges.xy, edges.zw, aPosition) * pose.w;
  let place = pose.xy + corner * cos(pose.z) + vec2(-corner.y, corner.x) * sin(pose.z);
  let toClip = globalUniforms.uProjectionMatrix * globalUniforms.uWorldTransformMatrix * localUniforms.uTransformMatrix;
  var clip = (toClip * vec3(place, 1.0)).xy;
  if (localUniforms.uRound == 1.0) {
    clip = floor((clip * 0.5 + 0.5) * globalUniforms.uResolution + 0.5) / globalUniforms.uResolution * 2.0 - 1.0;
  }
  return Corner(vec4(clip, 0.0, 1.0), uv, color);
}

@fragment
fn mainFragment(corner: Corner) -> @location(0) vec4<f32> {
  return textureSample(uTexture, uSampler, corner.uv) * corner.color;
}`

const TABLES_GROUP = 3

/** Pixi caches programs, so each is compiled only once. */
export function spritePrograms(): { glProgram: GlProgram; gpuProgram: GpuProgram } {
  const name = 'hordetree-sprites'
  const gpuProgram = GpuProgram.from({
    name,
    vertex: { source: WGSL, entryPoint: 'mainVertex' },
    fragment: { source: WGSL, entryPoint: 'mainFragment' },
  })
  // Pixi assumes that each table is a filterable texture, which one of 32-bit floats is not.
  for (const entry of gpuProgram.gpuLayout[TABLES_GROUP])
    Object.assign(entry, { visibility: ShaderStage.VERTEX, texture: { sampleType: 'unfilterable-float' } })
  return { glProgram: GlProgram.from({ name, vertex: GLSL_VERTEX, fragment: GLSL_FRAGMENT }), gpuProgram }
}
