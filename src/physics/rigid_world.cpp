#include "physics/rigid_world.hpp"

#include <deque>
#include <vector>

#include <BulletCollision/CollisionShapes/btUniformScalingShape.h>
#include <btBulletDynamicsCommon.h>

namespace lowbeam {
namespace {

constexpr float margin_m = 0.02f;
constexpr float scene_reach_m = 1000;

// Bullet multiplies the two sides' values.
constexpr float body_friction = 0.5f;
constexpr float obstacle_friction = 0.4f;
constexpr float ground_friction = 1.0f;
constexpr float bounce = 0.35f;

btVector3 to_bullet(Vec3 v) { return {v.x, v.y, v.z}; }
Vec3 from_bullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

btTransform to_bullet(const Pose& pose) {
  const Quat q = pose.rotation;
  return btTransform({q.x, q.y, q.z, q.w}, to_bullet(pose.position));
}

btDefaultCollisionConstructionInfo small_pools() {
  btDefaultCollisionConstructionInfo info;
  info.m_defaultMaxPersistentManifoldPoolSize = 64;
  info.m_defaultMaxCollisionAlgorithmPoolSize = 64;
  return info;
}

}  // namespace

struct RigidWorld::Hulls {
  btDefaultCollisionConfiguration configuration{small_pools()};
  std::deque<btConvexHullShape> shapes;
};

struct RigidWorld::Scene {
  struct Mover {
    btRigidBody rigid;
    btPersistentManifold* on_ground = nullptr;
    float blow_m_s = 0;

    explicit Mover(const btRigidBody::btRigidBodyConstructionInfo& info) : rigid(info) {}
  };

  // Sweep and prune, because Bullet's tree orders its nodes by their addresses.
  Scene(btCollisionConfiguration& configuration, Vec3 centre, size_t objects)
      : dispatcher(&configuration),
        broadphase(to_bullet(centre - scene_reach_m), to_bullet(centre + scene_reach_m),
                   static_cast<unsigned>(objects + 2), nullptr, true),
        world(&dispatcher, &broadphase, &solver, &configuration) {
    world.setGravity({0, -gravity_m_s2, 0});
    world.setForceUpdateAllAabbs(false);
    // Always push overlaps apart without giving them speed, so that a blow adds no energy.
    world.getSolverInfo().m_splitImpulsePenetrationThreshold = 0;
    ground.setCollisionShape(&ground_shape);
  }
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;
  ~Scene() {
    for (const Mover& mover : movers) dispatcher.releaseManifold(mover.on_ground);
  }

  void add_body(const Body& body, btConvexHullShape& hull);
  void add_obstacle(const Obstacle& obstacle, Hulls& hulls);
  static void touch_ground(Mover& mover, const HeightField& height, float dt_s);
  void add_up_blows();

  std::vector<std::unique_ptr<btConvexShape>> shapes;
  std::deque<btCollisionObject> obstacles;
  std::deque<Mover> movers;
  btSphereShape ground_shape{1};  // never tested, but a manifold asks for its size
  btCollisionObject ground;
  btCollisionDispatcher dispatcher;
  bt32BitAxisSweep3 broadphase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld world;
};

void RigidWorld::Scene::add_body(const Body& body, btConvexHullShape& hull) {
  btRigidBody::btRigidBodyConstructionInfo info(body.mass_kg, nullptr, &hull,
                                                to_bullet(body.inertia_kg_m2));
  info.m_startWorldTransform = to_bullet(body.state.pose);
  info.m_friction = body_friction;
  info.m_restitution = bounce;
  Mover& mover = movers.emplace_back(info);
  mover.rigid.setLinearVelocity(to_bullet(body.state.velocity));
  mover.rigid.setAngularVelocity(to_bullet(body.state.spin_rad_s));
  mover.rigid.setActivationState(DISABLE_DEACTIVATION);
  mover.rigid.setUserIndex(static_cast<int>(movers.size()) - 1);
  world.addRigidBody(&mover.rigid);
  mover.on_ground = dispatcher.getNewManifold(&mover.rigid, &ground);
}

void RigidWorld::Scene::add_obstacle(const Obstacle& obstacle, Hulls& hulls) {
  switch (obstacle.shape) {
    case ObstacleShape::Box:
      shapes.push_back(std::make_unique<btBoxShape>(to_bullet(obstacle.half_m)));
      break;
    case ObstacleShape::Column:
      shapes.push_back(std::make_unique<btCylinderShape>(to_bullet(obstacle.half_m)));
      break;
    case ObstacleShape::Hull:
      shapes.push_back(std::make_unique<btUniformScalingShape>(&hulls.shapes[obstacle.hull.index],
                                                               obstacle.half_m.x));
      break;
  }
  btCollisionObject& object = obstacles.emplace_back();
  object.setCollisionShape(shapes.back().get());
  object.setWorldTransform(to_bullet(obstacle.pose));
  object.setFriction(obstacle_friction);
  object.setRestitution(bounce);
  object.setActivationState(ISLAND_SLEEPING);
  world.addCollisionObject(&object, btBroadphaseProxy::StaticFilter,
                           btBroadphaseProxy::DefaultFilter);
  world.updateSingleAabb(
      &object);  // adding it leaves its proxy's bounds unset, and those are read here
}

// Gives the solver a contact at each corner that could reach the ground within this step. One that
// is still apart only limits how fast its gap may close.
void RigidWorld::Scene::touch_ground(Mover& mover, const HeightField& height, float dt_s) {
  constexpr float slope_step_m = 0.25f;
  const auto& hull = *static_cast<const btConvexHullShape*>(mover.rigid.getCollisionShape());
  const btTransform& pose = mover.rigid.getWorldTransform();
  mover.on_ground->clearManifold();
  for (int i = 0; i < hull.getNumPoints(); ++i) {
    const btVector3 local = hull.getUnscaledPoints()[i];
    const btVector3 corner = pose(local);
    const btVector3 velocity = mover.rigid.getVelocityInLocalPoint(corner - pose.getOrigin());
    const Vec2 spot = on_map(from_bullet(corner));
    const float ground_m = height(spot);
    if (corner.y() - ground_m > margin_m + velocity.length() * dt_s) continue;
    const btVector3 normal =
        btVector3(ground_m - height(spot + Vec2{slope_step_m, 0}), slope_step_m,
                  ground_m - height(spot + Vec2{0, slope_step_m}))
            .normalized();
    const float gap_m = (corner.y() - ground_m) * normal.y();
    if (gap_m > margin_m - velocity.dot(normal) * dt_s) continue;
    btManifoldPoint point(local, corner - normal * gap_m, normal, gap_m);
    point.m_positionWorldOnA = corner;
    point.m_positionWorldOnB = point.m_localPointB;
    point.m_combinedFriction = body_friction * ground_friction;
    mover.on_ground->addManifoldPoint(point, true);
  }
}

void RigidWorld::Scene::add_up_blows() {
  for (int i = 0; i < dispatcher.getNumManifolds(); ++i) {
    const btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(i);
    for (const btCollisionObject* object : {manifold.getBody0(), manifold.getBody1()}) {
      if (object->getUserIndex() < 0) continue;
      Mover& mover = movers[object->getUserIndex()];
      for (int k = 0; k < manifold.getNumContacts(); ++k) {
        mover.blow_m_s +=
            manifold.getContactPoint(k).getAppliedImpulse() * mover.rigid.getInvMass();
      }
    }
  }
}

RigidWorld::RigidWorld(HeightField ground)
    : ground_(std::move(ground)), hulls_(std::make_unique<Hulls>()) {}

RigidWorld::~RigidWorld() = default;

HullId RigidWorld::add_hull(std::span<const Vec3> points) {
  btConvexHullShape& hull = hulls_->shapes.emplace_back();
  hull.setMargin(margin_m);
  for (const Vec3 point : points) hull.addPoint(to_bullet(point), false);
  hull.recalcLocalAabb();
  return {static_cast<uint32_t>(hulls_->shapes.size()) - 1};
}

void RigidWorld::rebuild(std::span<const Body> bodies, std::span<const Obstacle> obstacles) {
  scene_.reset();
  scene_ = std::make_unique<Scene>(hulls_->configuration, bodies.front().state.pose.position,
                                   bodies.size() + obstacles.size());
  for (const Body& body : bodies) scene_->add_body(body, hulls_->shapes[body.hull.index]);
  for (const Obstacle& obstacle : obstacles) scene_->add_obstacle(obstacle, *hulls_);
}

void RigidWorld::step(float dt_s, std::span<const Load> loads) {
  // Near an obstacle nothing may move further than this at once, or it could sink so deep that the
  // shortest way out is sideways or through.
  constexpr float max_stride_m = 0.1f;
  constexpr float max_strides = 12;
  float strides = 1;
  for (Scene::Mover& mover : scene_->movers) {
    mover.blow_m_s = 0;
    const float travel_m = mover.rigid.getLinearVelocity().length() * dt_s;
    btVector3 low;
    btVector3 high;
    mover.rigid.getAabb(low, high);
    const btVector3 travel{travel_m, travel_m, travel_m};
    const bool near_obstacle =
        std::ranges::any_of(scene_->obstacles, [&](const btCollisionObject& object) {
          const btBroadphaseProxy& bounds = *object.getBroadphaseHandle();
          return TestAabbAgainstAabb2(low - travel, high + travel, bounds.m_aabbMin,
                                      bounds.m_aabbMax);
        });
    if (near_obstacle) {
      strides = std::clamp(std::ceil(travel_m / max_stride_m), strides, max_strides);
    }
  }
  for (int stride = 0; stride < static_cast<int>(strides); ++stride) {
    for (size_t i = 0; i < loads.size(); ++i) {
      Scene::Mover& mover = scene_->movers[i];
      mover.rigid.applyCentralForce(to_bullet(loads[i].force_n));
      mover.rigid.applyTorque(to_bullet(loads[i].torque_n_m));
      Scene::touch_ground(mover, ground_, dt_s / strides);
    }
    scene_->world.stepSimulation(dt_s / strides, 0);
    scene_->add_up_blows();
  }
}

BodyState RigidWorld::state(size_t body) const {
  const btRigidBody& rigid = scene_->movers[body].rigid;
  const btQuaternion q = rigid.getOrientation();
  return {{from_bullet(rigid.getCenterOfMassPosition()), {q.w(), q.x(), q.y(), q.z()}},
          from_bullet(rigid.getLinearVelocity()),
          from_bullet(rigid.getAngularVelocity())};
}

float RigidWorld::blow_m_s(size_t body) const { return scene_->movers[body].blow_m_s; }

std::optional<RayHit> RigidWorld::cast_ray(Vec3 from, Vec3 unit_direction, float length_m) const {
  const btTransform start(btMatrix3x3::getIdentity(), to_bullet(from));
  const btTransform end(btMatrix3x3::getIdentity(), to_bullet(from + unit_direction * length_m));
  btCollisionWorld::ClosestRayResultCallback hit(start.getOrigin(), end.getOrigin());
  for (btCollisionObject& object : scene_->obstacles) {
    const btBroadphaseProxy& bounds = *object.getBroadphaseHandle();
    btScalar share = 1;
    btVector3 normal;
    if (!btRayAabb(start.getOrigin(), end.getOrigin(), bounds.m_aabbMin, bounds.m_aabbMax, share,
                   normal)) {
      continue;
    }
    btCollisionWorld::rayTestSingle(start, end, &object, object.getCollisionShape(),
                                    object.getWorldTransform(), hit);
  }
  if (!hit.hasHit()) return std::nullopt;
  return RayHit{hit.m_closestHitFraction * length_m, from_bullet(hit.m_hitNormalWorld)};
}

}  // namespace lowbeam
