#version 310 es

// Counts the pixels of an image by their brightness. See it as WGSL, MSL or SPIR-V under Output.
layout(local_size_x = 8, local_size_y = 8) in;

layout(rgba8, binding = 0) uniform readonly mediump image2D picture;
layout(std430, binding = 1) buffer Histogram { uint counts[64]; };

// Each work group counts by itself first, so that few invocations contend for the buffer.
shared uint groupCounts[64];

void main() {
    uint own = gl_LocalInvocationIndex;
    groupCounts[own] = 0u;
    barrier();

    vec3 color = imageLoad(picture, ivec2(gl_GlobalInvocationID.xy)).rgb;
    float brightness = dot(color, vec3(0.2126, 0.7152, 0.0722));
    atomicAdd(groupCounts[min(uint(brightness * 64.0), 63u)], 1u);
    barrier();

    atomicAdd(counts[own], groupCounts[own]);
}
