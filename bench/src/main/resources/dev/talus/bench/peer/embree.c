// Embree 4 in robust mode. One call casts a whole batch, on the caller's thread.
#include <embree4/rtcore.h>
#include <math.h>
#include <string.h>

// Embree asks for denormals to be flushed to zero. The JVM must get its own mode back.
#ifdef __SSE__
#include <xmmintrin.h>
#define FLUSH_DENORMALS unsigned mode = _mm_getcsr(); _mm_setcsr(mode | 0x8040)
#define RESTORE_DENORMALS _mm_setcsr(mode)
#else
#define FLUSH_DENORMALS
#define RESTORE_DENORMALS
#endif

static RTCDevice device;

RTCScene new_scene(void) {
  if (!device) device = rtcNewDevice(NULL);
  RTCScene scene = rtcNewScene(device);
  rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);
  rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
  return scene;
}

static void fill(RTCGeometry geometry, enum RTCBufferType type, enum RTCFormat format,
                 const void *items, size_t bytes, size_t count) {
  memcpy(rtcSetNewGeometryBuffer(geometry, type, 0, format, bytes, count), items, bytes * count);
}

static void attach(RTCScene scene, RTCGeometry geometry) {
  rtcCommitGeometry(geometry);
  rtcAttachGeometry(scene, geometry);
  rtcReleaseGeometry(geometry);
}

// Each face has three corners, or each has four.
void add_mesh(RTCScene scene, const float *vertices, int vertex_count, const int *indices, int faces, int corners) {
  int quads = corners == 4;
  RTCGeometry mesh = rtcNewGeometry(device, quads ? RTC_GEOMETRY_TYPE_QUAD : RTC_GEOMETRY_TYPE_TRIANGLE);
  fill(mesh, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, vertices, 3 * sizeof(float), vertex_count);
  fill(mesh, RTC_BUFFER_TYPE_INDEX, quads ? RTC_FORMAT_UINT4 : RTC_FORMAT_UINT3, indices, corners * sizeof(int), faces);
  attach(scene, mesh);
}

void add_grid(RTCScene scene, const float *vertices, int size) {
  RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_GRID);
  struct RTCGrid grid = {.startVertexID = 0, .stride = size, .width = size, .height = size};
  fill(mesh, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, vertices, 3 * sizeof(float), size * size);
  fill(mesh, RTC_BUFFER_TYPE_GRID, RTC_FORMAT_GRID, &grid, sizeof grid, 1);
  attach(scene, mesh);
}

void add_instances(RTCScene scene, RTCScene of, const float *transforms, int count) {
  for (int n = 0; n < count; n++) {
    RTCGeometry instance = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_INSTANCE);
    rtcSetGeometryInstancedScene(instance, of);
    rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT3X4_ROW_MAJOR, transforms + 12 * n);
    attach(scene, instance);
  }
}

// Returns the first error since the last commit, or 0.
int commit(RTCScene scene) {
  rtcCommitScene(scene);
  return rtcGetDeviceError(device);
}

// A ray is six floats: its start, and the way to its end. AT is empty, or picks a packet's lane.
#define LOAD(query, AT, r)                                                              \
  query.ray.org_x AT = (r)[0], query.ray.org_y AT = (r)[1], query.ray.org_z AT = (r)[2], \
  query.ray.dir_x AT = (r)[3], query.ray.dir_y AT = (r)[4], query.ray.dir_z AT = (r)[5], \
  query.ray.tnear AT = 0, query.ray.tfar AT = 1, query.ray.time AT = 0,                  \
  query.ray.mask AT = -1, query.ray.flags AT = 0, query.hit.geomID AT = RTC_INVALID_GEOMETRY_ID

// The fraction of the ray at which it hit, or NaN. An occluded ray's end is minus infinity.
#define FRACTION(query, AT)                  \
  (any_hit ? (query.ray.tfar AT < 0 ? 0 : NAN) \
           : (query.hit.geomID AT != RTC_INVALID_GEOMETRY_ID ? query.ray.tfar AT : NAN))

void cast1(RTCScene scene, const float *rays, int count, int any_hit, float *out) {
  FLUSH_DENORMALS;
  for (int k = 0; k < count; k++) {
    struct RTCRayHit query;
    LOAD(query, , rays + 6 * k);
    if (any_hit) rtcOccluded1(scene, &query.ray, NULL);
    else rtcIntersect1(scene, &query, NULL);
    out[k] = FRACTION(query, );
  }
  RESTORE_DENORMALS;
}

// The count is a multiple of N.
#define CAST_PACKETS(N)                                                                 \
  void cast##N(RTCScene scene, const float *rays, int count, int any_hit, float *out) { \
    FLUSH_DENORMALS;                                                                    \
    _Alignas(64) int valid[N];                                                          \
    memset(valid, -1, sizeof valid);                                                    \
    for (int k = 0; k < count; k += N) {                                                \
      struct RTCRayHit##N query;                                                        \
      for (int n = 0; n < N; n++) LOAD(query, [n], rays + 6 * (k + n));                 \
      if (any_hit) rtcOccluded##N(valid, scene, &query.ray, NULL);                      \
      else rtcIntersect##N(valid, scene, &query, NULL);                                 \
      for (int n = 0; n < N; n++) out[k + n] = FRACTION(query, [n]);                    \
    }                                                                                   \
    RESTORE_DENORMALS;                                                                  \
  }

CAST_PACKETS(4)
CAST_PACKETS(8)
CAST_PACKETS(16)
