// A chamfered cube, by ray marching. The Shadertoy preset declares iTime and
// the rest, and calls mainImage.
uniform float chamfer;
uniform vec3 metalColor;

mat2 turn(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

float cube(vec3 at) {
    vec3 face = abs(at) - 1.0;
    vec3 edge = (face + face.yzx + chamfer) * sqrt(0.5);
    vec3 both = max(face, edge);
    return max(both.x, max(both.y, both.z));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 screen = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
    vec2 drag = iMouse.xy / iResolution.xy * 6.0;
    mat2 pitch = turn(drag.y + 0.5), yaw = turn(0.6 - iTime * 0.3 - drag.x);

    vec3 at = vec3(0.0, 0.0, 5.0), ray = normalize(vec3(screen, -2.4));
    at.yz *= pitch, ray.yz *= pitch;
    at.xz *= yaw, ray.xz *= yaw;

    for (int i = 0; i < 48; i++) {
        float gap = cube(at);
        if (gap < 0.001 || gap > 6.0) break;
        at += ray * gap;
    }

    vec3 color = vec3(0.06, 0.07, 0.1) * (1.6 - 0.5 * length(screen));
    if (cube(at) < 0.01) {
        vec2 e = vec2(0.002, 0.0);
        vec3 near = vec3(cube(at + e.xyy), cube(at + e.yxy), cube(at + e.yyx));
        vec3 mirrored = reflect(ray, normalize(near - cube(at)));
        float sky = 0.7 + 0.3 * mirrored.y + 0.15 * sin(4.0 * mirrored.x);
        color = metalColor * sky + 0.4 * pow(max(mirrored.y, 0.0), 6.0);
    }
    fragColor = vec4(color, 1.0);
}
