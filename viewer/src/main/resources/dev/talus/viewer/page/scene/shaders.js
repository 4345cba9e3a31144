// Shaders see no world coordinates, which floats cannot hold: only offsets from the eye, and heights.

/** Projects a position in the model's space, and passes its offset from the eye on. */
const PROJECT = /* glsl */ `
  varying vec3 vOffset;
  void project(vec4 local) {
    vec4 seen = modelViewMatrix * local;
    vOffset = seen.xyz * mat3(viewMatrix);
    gl_Position = projectionMatrix * seen;
  }`;

const AIR = /* glsl */ `
  uniform float uEyeHeight, uWater, uHaze;
  const vec3 HAZE = vec3(0.78, 0.84, 0.88);
  const vec3 DEEP = vec3(0.13, 0.34, 0.50);
  const vec3 ACCENT = vec3(1.0, 0.76, 0.28);

  vec3 hazy(vec3 colour, float metres) {
    float depth = metres / uHaze;
    return mix(HAZE, colour, exp(-depth * depth));
  }

  // Water is a tint on what lies under it, so there is no surface to flicker along the shore.
  vec3 throughAir(vec3 colour, vec3 offset, float height) {
    float depth = uWater - height;
    if (uEyeHeight < uWater) {
      colour = mix(DEEP, colour, 0.75 * exp(-length(offset) / 80.0));
    } else if (depth > 0.0) {
      vec3 shallow = mix(colour, vec3(0.33, 0.70, 0.74), 0.72);
      colour = mix(DEEP, shallow, pow(1.0 - min(depth / 36.0, 1.0), 2.5));
      offset *= (uEyeHeight - uWater) / (uEyeHeight - height);
    }
    return hazy(colour, length(offset));
  }`;

const LIGHT = /* glsl */ `
  uniform vec3 uSun;
  uniform highp sampler2DShadow uShadows;
  uniform mat4 uToShadows;
  uniform float uShadowTexel;

  float sunlit(vec3 offset, vec3 normal) {
    vec3 at = (uToShadows * vec4(offset + normal * 1.5 * uShadowTexel, 1.0)).xyz;
    float inside = 1.0 - smoothstep(0.8, 1.0, max(abs(at.x), max(abs(at.y), abs(at.z))));
    vec3 texel = at * 0.5 + vec3(0.5, 0.5, 0.4999);
    vec3 aside = vec3(0.5, 0.3, 0.0) / vec3(textureSize(uShadows, 0), 1.0);
    return mix(1.0, 0.5 * (texture(uShadows, texel + aside) + texture(uShadows, texel - aside)), inside);
  }

  vec3 lit(vec3 colour, vec3 offset, vec3 normal) {
    float facing = dot(normal, uSun);
    vec3 sky = vec3(0.60, 0.63, 0.68) * (0.98 + 0.04 * normal.z + 0.16 * facing + 0.06 * normal.x);
    return colour * (sky + vec3(0.50, 0.46, 0.38) * max(facing, 0.0) * sunlit(offset, normal));
  }`;

export const TILE_VERTEX = /* glsl */ `
  ${PROJECT}
  uniform vec2 uCorner;
  varying vec3 vLocal;
  centroid varying vec3 vNormal;
  void main() {
    vLocal = position;
    vNormal = normal;
    project(vec4(position.xy + uCorner, position.z, 1.0));
  }`;

export const GROUND_FRAGMENT = /* glsl */ `
  ${AIR}
  ${LIGHT}
  uniform sampler2D uColours;
  uniform vec2 uCorner, uHeights;
  uniform vec4 uBrush;
  uniform float uStride, uContours;
  uniform int uColouring;
  uniform bool uCells, uSquare;
  varying vec3 vOffset, vLocal;
  centroid varying vec3 vNormal;

  vec3 ramp(float t, vec3 a, vec3 b, vec3 c, vec3 d) {
    t = 3.0 * clamp(t, 0.0, 1.0);
    return t < 1.0 ? mix(a, b, t) : t < 2.0 ? mix(b, c, t - 1.0) : mix(c, d, t - 2.0);
  }

  vec3 byHeight() {
    float low = max(uHeights.x, min(uWater, uHeights.y));
    float t = (vLocal.z - low) / max(uHeights.y - low, 30.0);
    return ramp(t, vec3(0.47, 0.62, 0.40), vec3(0.72, 0.72, 0.48), vec3(0.66, 0.55, 0.44), vec3(0.93));
  }

  vec3 byMaterial(vec3 normal) {
    // At full detail each cell has its own colour, blended over one pixel only.
    vec2 cell = vLocal.xy / uStride;
    vec2 border = round(cell);
    vec2 blend = uStride > 1.0 ? vec2(1.0) : clamp(fwidth(cell), 1e-4, 1.0);
    vec4 paint = texture(uColours, (border + clamp((cell - border) / blend, -0.5, 0.5)) / 64.0);
    vec3 bare = mix(byHeight(), vec3(0.56, 0.52, 0.48), 0.7 * (1.0 - smoothstep(0.65, 0.85, normal.z)));
    return bare * (1.0 - paint.a) + paint.rgb;
  }

  vec3 bySlope(vec3 normal) {
    float angle = degrees(acos(min(normal.z, 1.0)));
    vec3 walkable = ramp(angle / 50.0, vec3(0.55, 0.72, 0.62), vec3(0.76, 0.82, 0.58), vec3(0.93, 0.84, 0.50), vec3(0.93, 0.66, 0.38));
    return angle > 50.0 ? vec3(0.80, 0.30, 0.30) : walkable;
  }

  // A line of about one pixel wherever a value is whole. It fades where lines would crowd.
  float lines(float value) {
    float pixel = max(fwidth(value), 1e-6);
    float line = 1.0 - smoothstep(0.3, 1.1, abs(value - round(value)) / pixel);
    return line * (1.0 - smoothstep(0.08, 0.25, pixel));
  }

  vec3 withBrush(vec3 colour) {
    vec2 from = abs(vOffset.xy - uBrush.xy);
    float reach = uSquare ? max(from.x, from.y) : length(from);
    float pixel = max(fwidth(reach), 1e-6);
    float rim = abs(reach - uBrush.z) / pixel;
    colour = mix(colour, ACCENT, 0.12 * step(reach, uBrush.z));
    colour = mix(colour, ACCENT, 0.6 * (1.0 - smoothstep(0.3, 1.2, abs(reach - uBrush.w) / pixel)));
    colour = mix(colour, vec3(0.1), 0.5 * (1.0 - smoothstep(2.0, 3.0, rim)));
    return mix(colour, ACCENT, 1.0 - smoothstep(1.0, 2.0, rim));
  }

  void main() {
    vec3 normal = normalize(vNormal);
    vec3 colour = uColouring == 0 ? byMaterial(normal) : uColouring == 1 ? byHeight() : bySlope(normal);
    if (uContours > 0.0) {
      // Just off the round heights, at which level ground would be speckled.
      float contour = vLocal.z / uContours + 0.002;
      colour *= 1.0 - 0.2 * lines(contour) - 0.25 * lines(contour / 5.0);
    }
    if (uCells) {
      vec2 cell = vLocal.xy + uCorner;
      colour *= 1.0 - 0.18 * max(lines(cell.x), lines(cell.y)) - 0.4 * max(lines(cell.x / 128.0), lines(cell.y / 128.0));
    }
    // Back faces also show in single pixels along ridges, where they must not be dark.
    float underside = gl_FrontFacing ? 0.0 : smoothstep(0.0, 0.4, dot(normal, normalize(vOffset)));
    colour = throughAir(lit(colour, vOffset, normal) * (1.0 - 0.7 * underside), vOffset, vLocal.z);
    gl_FragColor = vec4(uBrush.z > 0.0 ? withBrush(colour) : colour, 1.0);
  }`;

export const PIT_FRAGMENT = /* glsl */ `
  ${AIR}
  varying vec3 vOffset;
  void main() {
    gl_FragColor = vec4(hazy(vec3(0.06, 0.07, 0.09), length(vOffset)), 1.0);
  }`;

export const TOWN_VERTEX = /* glsl */ `
  ${PROJECT}
  attribute vec4 paint;
  varying vec4 vPaint;
  void main() {
    vPaint = paint;
    project(instanceMatrix * vec4(position, 1.0));
  }`;

export const TOWN_FRAGMENT = /* glsl */ `
  ${AIR}
  ${LIGHT}
  varying vec3 vOffset;
  varying vec4 vPaint;
  void main() {
    vec3 normal = normalize(cross(dFdx(vOffset), dFdy(vOffset)));
    // Material 0 is plaster, and tiles where it slopes like a roof.
    vec3 bare = normal.z > 0.995 ? vec3(0.80, 0.77, 0.72) : normal.z > 0.3 ? vec3(0.76, 0.42, 0.32) : vec3(0.96, 0.93, 0.86);
    vec3 colour = lit(bare * (1.0 - vPaint.a) + vPaint.rgb, vOffset, normal);
    gl_FragColor = vec4(throughAir(colour, vOffset, uEyeHeight + vOffset.z), 1.0);
  }`;

export const DOT_VERTEX = /* glsl */ `
  ${PROJECT}
  uniform float uPixelRatio;
  void main() {
    gl_PointSize = 1.6 * uPixelRatio;
    project(vec4(position, 1.0));
  }`;

export const DOT_FRAGMENT = /* glsl */ `
  ${AIR}
  varying vec3 vOffset;
  void main() {
    gl_FragColor = vec4(hazy(vec3(0.72, 0.40, 0.31), length(vOffset)), 1.0);
  }`;

export const SKY_VERTEX = /* glsl */ `
  varying vec3 vDirection;
  void main() {
    vDirection = vec3(position.x / projectionMatrix[0][0], position.y / projectionMatrix[1][1], -1.0) * mat3(viewMatrix);
    gl_Position = vec4(position.xy, 0.0, 1.0);
  }`;

// Below the horizon is the sea, or a plain backdrop where the world has no water.
export const SKY_FRAGMENT = /* glsl */ `
  ${AIR}
  uniform vec2 uHeights;
  varying vec3 vDirection;
  void main() {
    float up = normalize(vDirection).z;
    vec3 colour = mix(HAZE, vec3(0.45, 0.62, 0.82), smoothstep(0.0, 0.7, up));
    if (up < 0.0) {
      bool sea = uWater > -1e30;
      float above = max(uEyeHeight - (sea ? uWater : uHeights.x), uHaze / 500.0);
      colour = hazy(sea ? DEEP : vec3(0.27, 0.31, 0.36), above / -up);
    }
    gl_FragColor = vec4(uEyeHeight < uWater ? DEEP : colour, 1.0);
  }`;
