// What a game's view may leave out. It must have:
//
// - `Board`: a class made with the server's layout, `play(move)`, and `refuse()`, which tells the
//   player why no step can be made now. It has an `element`, and
//   `show(state, { canMove, pending, lastTurn, suggested, annotations })`.
// - `strings`: by language, with keys that start with the game's name. `GAME.title` is required.
//   Each `GAME.rules.*` is a paragraph of the rules. `GAME.reason.*` and `GAME.result.*` put
//   the server's codes into words.

import { t } from "../language.js";

export default {
  /** The URL of its own styles. */
  stylesheet: null,
  /** The choices of each preference that it keeps. The first is the default. */
  preferences: {},
  /** The preferences that have a button, `GAME.switch.NAME`: for each, whether it is of use now. */
  switches: {},
  /** The preference that is set once a newcomer has read `GAME.NAME`, a tip about the board. */
  tip: (state, isWatching) => null,
  /** The options that a player chooses, with their defaults. */
  options: {},
  /** The new game dialog's fields, given the server's schemas, and the options from its form. */
  optionFields: (options, schemas) => [],
  readOptions: (form) => ({}),
  /** The options on which strangers are paired, the usual ones first. */
  presets: [{}],
  /** The game and its options, in a few words. */
  describeOptions: (options) => "",
  /** A turn in words, from its steps so far. Each has its `move` and its `events`. */
  describeTurn: (player, steps) =>
    t("turn.played", { player, moves: steps.map(({ move }) => move) }),
  /** The preference that, when on, gives the board a whole hint as its `annotations`. */
  annotationsPreference: null,
  /** The sentences that a hint has about the position, after those about its step. */
  describePosition: (hint, state) => [],
  /** The reason that the server gives a step with no other, and so is untrue of a mistake. */
  defaultReason: null,
  /** The least time for each of the computer's steps. */
  stepMs: 500,
  /** The bounds on the scale of a review's plot. */
  scoreRange: { least: 1, most: Infinity },
  /** The values on a player's card, each labelled by `GAME.card.NAME`. */
  cardFacts: (state, player) => ({}),
  /** The two of those, at most, that a small screen shows. */
  mainFacts: (state, player) => [],
  /** What the player to move has to do. */
  prompt: (state) => "",
  /** Values for the blanks of `GAME.result.*`, besides the `loser`. */
  resultValues: (state) => ({}),
  /** A message about something rare that happened in the last turn, whose steps are given. */
  celebration: (state, lastTurn, isOurs) => null,
};
