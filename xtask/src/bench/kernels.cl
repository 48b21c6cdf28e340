// Kernels for the benchmarks, unlike those of the corpus. Define one name to pick one.
#define LID __builtin_amdgcn_workitem_id_x()
#define GID (__builtin_amdgcn_workgroup_id_x() * 256 + LID)
#define BARRIER()                                          \
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");   \
  __builtin_amdgcn_s_barrier();                            \
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup")

#ifdef STENCIL
// Time steps of a wide stencil in LDS, with guarded edges.
kernel void stencil(global const float *in, global float *out, constant float *weights, int width,
                    local float (*tile)[288]) {
  tile[0][LID + 16] = in[GID];
#pragma unroll
  for (int step = 0; step < 48; step++) {
    BARRIER();
    float sum = 0;
#pragma unroll
    for (int tap = 0; tap < 33; tap++) sum += weights[tap] * tile[step & 1][LID + tap];
    if ((int)GID + step < width) out[step * width + GID] = sum;
    tile[~step & 1][LID + 16] = sum;
  }
}
#endif

#ifdef HASH
// Rounds of add, rotate and exclusive-or, with look-ups that depend on the data.
kernel void hash(global const uint *table, global uint *states, uint blocks) {
  uint s[16];
#pragma unroll
  for (int i = 0; i < 16; i++) s[i] = states[GID * 16 + i];
  for (uint block = 0; block < blocks; block++) {
#pragma unroll
    for (int round = 0; round < 48; round++) {
#pragma unroll
      for (int i = 0; i < 16; i++) {
        uint mixed = s[(i + 5) & 15] ^ (s[i] += s[(i + 1) & 15]);
        s[(i + 5) & 15] = __builtin_rotateleft32(mixed, 7 + i);
        if (i % 4 == 0) s[(i + 9) & 15] ^= table[mixed & 255];
      }
    }
  }
#pragma unroll
  for (int i = 0; i < 16; i++) states[GID * 16 + i] = s[i];
}
#endif

#ifdef NBODY
// Gravity between bodies, with transcendentals and sums in double precision.
kernel void nbody(global const float4 *bodies, global double *forces, uint tiles, local float4 *near) {
  float4 self = bodies[GID];
  double x = 0, y = 0, z = 0;
  for (uint tile = 0; tile < tiles; tile++) {
    near[LID] = bodies[tile * 256 + LID];
    BARRIER();
#pragma unroll
    for (int other = 0; other < 256; other++) {
      float4 body = near[other], d = body - self;
      float inverse = __builtin_amdgcn_rsqf(d.x * d.x + d.y * d.y + d.z * d.z + 1e-6f);
      float pull = body.w * inverse * inverse * inverse;
      x += d.x * pull, y += d.y * pull, z += d.z * pull;
    }
    BARRIER();
  }
  forces[3 * GID] = x, forces[3 * GID + 1] = y, forces[3 * GID + 2] = z;
}
#endif
