#version 300 es
// A rough metal or plastic under a few point lights, of which the first casts shadows.
precision highp float;

#define LIGHTS 4
#define SOFT_SHADOWS 1
#define saturate(x) clamp(x, 0.0, 1.0)

const float PI = 3.14159265;

struct Light {
    vec3 position;
    vec3 color;
    float range;
};

struct Surface {
    vec3 normal;
    vec3 diffuse;
    vec3 specular;
    float roughness;
};

uniform Light lights[LIGHTS];
uniform sampler2D colorMap;
uniform highp sampler2DShadow shadowMap;
uniform float metalness;
uniform float roughness;

in vec3 vPosition;
in vec3 vNormal;
in vec3 vToEye;
in vec2 vTexCoord;
in vec4 vShadowCoord;

out vec4 color;

float shadow() {
#if SOFT_SHADOWS
    vec3 at = vShadowCoord.xyz / vShadowCoord.w;
    vec2 texel = 1.0 / vec2(textureSize(shadowMap, 0));
    float lit = 0.0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            lit += texture(shadowMap, at + vec3(vec2(x, y) * texel, 0.0));
        }
    }
    return lit / 9.0;
#else
    return textureProj(shadowMap, vShadowCoord);
#endif
}

vec3 reflected(Surface surface, vec3 toLight, vec3 toEye) {
    vec3 between = normalize(toLight + toEye);
    float facing = saturate(dot(surface.normal, between));
    float spread = pow(surface.roughness, 4.0);
    float peak = facing * facing * (spread - 1.0) + 1.0;
    vec3 fresnel = mix(surface.specular, vec3(1.0), pow(1.0 - saturate(dot(toEye, between)), 5.0));
    vec3 highlight = fresnel * spread / (4.0 * PI * peak * peak);
    return (surface.diffuse / PI + highlight) * saturate(dot(surface.normal, toLight));
}

void main() {
    vec4 base = texture(colorMap, vTexCoord);
    if (base.a < 0.5) discard;

    vec3 normal = normalize(gl_FrontFacing ? vNormal : -vNormal);
    Surface surface = Surface(
        normal, base.rgb * (1.0 - metalness), mix(vec3(0.04), base.rgb, metalness), max(roughness, 0.05));

    vec3 total = vec3(0.0);
    for (int i = 0; i < LIGHTS; i++) {
        vec3 toLight = lights[i].position - vPosition;
        float strength = saturate(1.0 - length(toLight) / lights[i].range);
        if (strength == 0.0) continue;
        if (i == 0) strength *= shadow();
        total += lights[i].color * strength * reflected(surface, normalize(toLight), normalize(vToEye));
    }
    color = vec4(pow(total / (total + 1.0), vec3(1.0 / 2.2)), 1.0);
}
