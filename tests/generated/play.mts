// Plays a game through the generated types. Each wrong call must fail to compile.
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

const api = createClient<paths>({ baseUrl: process.argv[2] });
type MoveRequest = components["schemas"]["AiMoveRequest"];

export function wrongCalls() {
  // @ts-expect-error
  api.POST("/v1/ai/move", { body: { gaem: "chess", level: 9000 } });
  // @ts-expect-error
  api.POST("/v1/state", { body: { game: "chess" } });
  // @ts-expect-error
  api.POST("/v1/record", { body: { game: "dots", resigned: 3 } });
  // @ts-expect-error
  api.POST("/v1/ai/hint", { body: { game: "dots", top: "all" } });
  // @ts-expect-error
  api.POST("/v1/ai/review", { body: { game: "dots", options: { rows: "3" } } });
  // @ts-expect-error
  api.POST("/v1/rooms", { body: { mode: "computer" } });
  // @ts-expect-error
  const misspelt: MoveRequest = { game: "dots", strenght: 3 };
  return misspelt;
}

const spec = { game: "dots" as const, options: { rows: 3 }, moves: [] as string[] };
let state = (await api.POST("/v1/state", { body: spec })).data!;
while (!state.result) {
  const choice = await api.POST("/v1/ai/move", { body: { ...spec, strength: 8 } });
  spec.moves.push(choice.data!.move);
  state = (await api.POST("/v1/state", { body: spec })).data!;
}
const review = (await api.POST("/v1/ai/review", { body: spec })).data!;
const refusal = (await api.POST("/v1/ai/hint", { body: spec })).error!;
const seat = (await api.POST("/v1/rooms", { body: { game: "morris", mode: "computer" } })).data!;
const moved = await api.POST("/v1/rooms/{id}/move", {
  params: { path: { id: seat.room.id } },
  headers: { Authorization: `Bearer ${seat.token}` },
  body: { move: "Fa1" },
});
const boxes = state.game === "dots" ? state.scores[0] + state.scores[1] : 0;
console.log(boxes, state.result.reason, review.steps.length, refusal.code, moved.data!.version);
