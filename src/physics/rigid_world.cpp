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

void fill_hull(btConvexHullShape& hull, std::span<const Vec3> points) {
  hull.setMargin(margin_m);
  for (const Vec3 point : points) hull.addPoint(to_bullet(point), false);
  hull.recalcLocalAabb();
}

BodyState state_of(const btRigidBody& rigid) {
  const btQuaternion q = rigid.getOrientation();
  return {{from_bullet(rigid.getCenterOfMassPosition()), {q.w(), q.x(), q.y(), q.z()}},
          from_bullet(rigid.getLinearVelocity()),
          from_bullet(rigid.getAngularVelocity())};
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
    btConvexHullShape hull;
    btRigidBody rigid;
    btPersistentManifold* on_ground = nullptr;
    BodyState before;  // the last stride

    explicit Mover(const Body& body)
        : rigid(body.mass_kg, nullptr, &hull, to_bullet(body.inertia_kg_m2)) {
      fill_hull(hull, body.corners);
    }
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

  void add_body(const Body& body);
  void add_obstacle(const Obstacle& obstacle, Hulls& hulls);
  static void touch_ground(Mover& mover, const Floor& floor, float dt_s);
  int strides_for(float dt_s) const;
  void list_touches(std::vector<Touch>& touches) const;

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

void RigidWorld::Scene::add_body(const Body& body) {
  // By Contacts: the group that it is in, and those that it meets.
  constexpr int heavy = btBroadphaseProxy::DefaultFilter;
  constexpr int light = btBroadphaseProxy::DebrisFilter;
  constexpr int fixed = btBroadphaseProxy::StaticFilter;
  constexpr std::array<Int2, 3> filters{
      {{heavy, heavy | light | fixed}, {light, heavy | fixed}, {light, fixed}}};
  Mover& mover = movers.emplace_back(body);
  mover.rigid.setCenterOfMassTransform(to_bullet(body.state.pose));
  mover.rigid.setFriction(body_friction);
  mover.rigid.setRestitution(bounce);
  mover.rigid.setLinearVelocity(to_bullet(body.state.velocity));
  mover.rigid.setAngularVelocity(to_bullet(body.state.spin_rad_s));
  mover.rigid.setActivationState(DISABLE_DEACTIVATION);
  mover.rigid.setUserIndex(static_cast<int>(movers.size()) - 1);
  const Int2 filter = filters[static_cast<size_t>(body.contacts)];
  world.addRigidBody(&mover.rigid, filter.x, filter.y);
  world.updateSingleAabb(&mover.rigid);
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
                           btBroadphaseProxy::DefaultFilter | btBroadphaseProxy::DebrisFilter);
  // Adding it leaves its proxy's bounds unset, and those are read here.
  world.updateSingleAabb(&object);
}

// Gives the solver a contact at each corner that could reach the ground within this step. One that
// is still apart only limits how fast its gap may close.
void RigidWorld::Scene::touch_ground(Mover& mover, const Floor& floor, float dt_s) {
  const btTransform& pose = mover.rigid.getWorldTransform();
  mover.on_ground->clearManifold();
  for (int i = 0; i < mover.hull.getNumPoints(); ++i) {
    const btVector3 local = mover.hull.getUnscaledPoints()[i];
    const btVector3 corner = pose(local);
    const btVector3 velocity = mover.rigid.getVelocityInLocalPoint(corner - pose.getOrigin());
    // Asked from no lower than the centre, so that a corner that has sunk still finds its own
    // level.
    const Vec3 above{corner.x(), std::max(corner.y(), pose.getOrigin().y()), corner.z()};
    const float ground_m = floor.height(above);
    if (corner.y() - ground_m > margin_m + velocity.length() * dt_s) continue;
    const btVector3 normal = to_bullet(floor.normal(above));
    const float gap_m = (corner.y() - ground_m) * normal.y();
    if (gap_m > margin_m - velocity.dot(normal) * dt_s) continue;
    btManifoldPoint point(local, corner - normal * gap_m, normal, gap_m);
    point.m_positionWorldOnA = corner;
    point.m_positionWorldOnB = point.m_localPointB;
    point.m_combinedFriction = body_friction * ground_friction;
    mover.on_ground->addManifoldPoint(point, true);
  }
}

// Near something that it could meet, nothing may move far at once, or it could sink so deep that
// the shortest way out is sideways or through.
int RigidWorld::Scene::strides_for(float dt_s) const {
  constexpr float max_stride_m = 0.1f;
  constexpr float max_strides = 12;
  float strides = 1;
  for (const Mover& mover : movers) {
    const btBroadphaseProxy& own = *mover.rigid.getBroadphaseHandle();
    const auto mind = [&](const btCollisionObject& other, const btVector3& other_velocity) {
      const btBroadphaseProxy& bounds = *other.getBroadphaseHandle();
      const float travel_m = mover.rigid.getLinearVelocity().distance(other_velocity) * dt_s;
      const btVector3 travel{travel_m, travel_m, travel_m};
      if ((own.m_collisionFilterMask & bounds.m_collisionFilterGroup) != 0 &&
          (bounds.m_collisionFilterMask & own.m_collisionFilterGroup) != 0 &&
          TestAabbAgainstAabb2(own.m_aabbMin - travel, own.m_aabbMax + travel, bounds.m_aabbMin,
                               bounds.m_aabbMax)) {
        strides = std::clamp(std::ceil(travel_m / max_stride_m), strides, max_strides);
      }
    };
    for (const btCollisionObject& obstacle : obstacles) mind(obstacle, {0, 0, 0});
    for (const Mover& other : movers) mind(other.rigid, other.rigid.getLinearVelocity());
  }
  return static_cast<int>(strides);
}

void RigidWorld::Scene::list_touches(std::vector<Touch>& touches) const {
  const auto index_of = [this](const btCollisionObject* object) {
    if (object == &ground) return met_ground;
    return object->getUserIndex() < 0 ? met_obstacle : static_cast<size_t>(object->getUserIndex());
  };
  const auto velocity_of = [this](size_t body, Vec3 point) {
    return body < movers.size() ? movers[body].before.velocity_at(point) : Vec3{0};
  };
  for (int i = 0; i < dispatcher.getNumManifolds(); ++i) {
    const btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(i);
    const size_t a = index_of(manifold.getBody0());
    const size_t b = index_of(manifold.getBody1());
    for (int k = 0; k < manifold.getNumContacts(); ++k) {
      const btManifoldPoint& contact = manifold.getContactPoint(k);
      const float impulse_n_s = contact.getAppliedImpulse();
      if (impulse_n_s <= 0) continue;
      const Vec3 point = from_bullet(contact.getPositionWorldOnA());
      const Vec3 normal = from_bullet(contact.m_normalWorldOnB);
      const Vec3 approach = velocity_of(b, point) - velocity_of(a, point);
      const float closing_m_s = dot(approach, normal);
      const float sliding_m_s = length(approach - normal * closing_m_s);
      if (a < movers.size()) {
        touches.push_back({a, b, point, normal, impulse_n_s, closing_m_s, sliding_m_s});
      }
      if (b < movers.size()) {
        touches.push_back({b, a, point, -normal, impulse_n_s, closing_m_s, sliding_m_s});
      }
    }
  }
}

RigidWorld::RigidWorld(Floor floor) : floor_(std::move(floor)), hulls_(std::make_unique<Hulls>()) {}

RigidWorld::~RigidWorld() = default;

HullId RigidWorld::add_hull(std::span<const Vec3> points) {
  fill_hull(hulls_->shapes.emplace_back(), points);
  return {static_cast<uint32_t>(hulls_->shapes.size()) - 1};
}

void RigidWorld::rebuild(std::span<const Body> bodies, std::span<const Obstacle> obstacles) {
  scene_.reset();
  scene_ = std::make_unique<Scene>(hulls_->configuration, bodies.front().state.pose.position,
                                   bodies.size() + obstacles.size());
  for (const Body& body : bodies) scene_->add_body(body);
  for (const Obstacle& obstacle : obstacles) scene_->add_obstacle(obstacle, *hulls_);
}

void RigidWorld::step(float dt_s, std::span<const Load> loads) {
  touches_.clear();
  const int strides = scene_->strides_for(dt_s);
  const float stride_s = ratio(dt_s, strides);
  for (int stride = 0; stride < strides; ++stride) {
    for (size_t i = 0; i < loads.size(); ++i) {
      Scene::Mover& mover = scene_->movers[i];
      mover.before = state_of(mover.rigid);
      mover.rigid.applyCentralForce(to_bullet(loads[i].force_n));
      mover.rigid.applyTorque(to_bullet(loads[i].torque_n_m));
      Scene::touch_ground(mover, floor_, stride_s);
    }
    scene_->world.stepSimulation(stride_s, 0);
    scene_->list_touches(touches_);
  }
}

BodyState RigidWorld::state(size_t body) const { return state_of(scene_->movers[body].rigid); }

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
