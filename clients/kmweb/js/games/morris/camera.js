// Looks at the cube from a yaw and a pitch, in degrees. Points are measured from its centre.

const DISTANCE = 26;
const TURN_MS = 380;
// A little to the right of a face and above it, so that the cube never looks flat.
const TILT = { yaw: 26, pitch: 20 };

const radians = (degrees) => (degrees * Math.PI) / 180;
const degrees = (angle) => (angle * 180) / Math.PI;

export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

function rotate([x, y, z], { yaw, pitch }) {
  const [cosYaw, sinYaw] = [Math.cos(radians(yaw)), Math.sin(radians(yaw))];
  const [cosPitch, sinPitch] = [Math.cos(radians(pitch)), Math.sin(radians(pitch))];
  const depth = x * sinYaw + z * cosYaw;
  return [
    x * cosYaw - z * sinYaw,
    y * cosPitch - depth * sinPitch,
    y * sinPitch + depth * cosPitch,
  ];
}

export class Camera {
  #now = TILT;
  #goal = TILT;
  #frame = null;
  #moved;

  constructor(moved) {
    this.#moved = moved;
  }

  project(point) {
    const [x, y, z] = rotate(point, this.#now);
    const scale = DISTANCE / (DISTANCE - z);
    return { x: x * scale, y: -y * scale, scale };
  }

  /** How squarely the face with this centre is seen: 1 head on, 0 edge on, negative if hidden. */
  facing(centre, { onArrival = false } = {}) {
    const [, , z] = rotate(centre, onArrival ? this.#goal : this.#now);
    const radius = Math.hypot(...centre);
    return z / radius - radius / DISTANCE;
  }

  turnBy(yaw, pitch) {
    cancelAnimationFrame(this.#frame);
    pitch = Math.max(-90, Math.min(90, this.#now.pitch + pitch));
    this.#now = this.#goal = { yaw: this.#now.yaw + yaw, pitch };
    this.#moved();
  }

  /** Turns to the face with this centre, the short way round. */
  lookAt([x, y, z]) {
    cancelAnimationFrame(this.#frame);
    const from = this.#now;
    const yaw = y ? TILT.yaw / 2 : degrees(Math.atan2(x, z)) + TILT.yaw;
    const pitch = y ? Math.sign(y) * (90 - TILT.yaw) : TILT.pitch;
    const goal = (this.#goal = { yaw: yaw + 360 * Math.round((from.yaw - yaw) / 360), pitch });
    const instant = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const started = performance.now();
    const advance = () => {
      const done = instant ? 1 : Math.min(1, (performance.now() - started) / TURN_MS);
      const eased = 1 - (1 - done) ** 3;
      const between = (angle) => from[angle] + (goal[angle] - from[angle]) * eased;
      this.#now = { yaw: between("yaw"), pitch: between("pitch") };
      this.#moved();
      if (done < 1) this.#frame = requestAnimationFrame(advance);
    };
    advance();
  }
}
