// What a game's view may leave out. It must have:
//
// - `Board`: a class made with the server's layout and a function that plays a step. It has an
//   `element`, and `show(state, { canMove, suggested, annotations })`.
// - `strings`: by language, with keys that start with the game's name. `GAME.title` is required.
//   Each `GAME.rules.*` is a paragraph of the rules. `GAME.reason.*`, `GAME.event.*` and
//   `GAME.result.*` put the server's codes into words.

export default {
  /** The URL of its own styles. */
  stylesheet: null,
  /** The choices of each preference that it keeps. The first is the default. */
  preferences: {},
  /** The options that a player chooses, with their defaults. */
  options: {},
  /** The new game dialog's fields, given the server's schemas, and the options from its form. */
  optionFields: (options, schemas) => [],
  readOptions: (form) => ({}),
  /** The preference that, when on, gives the board a whole hint as its `annotations`. */
  annotationsPreference: null,
  /** The sentences that a hint has about the position, after those about its step. */
  describePosition: (hint, state) => [],
  /** The least time for each of the computer's steps. */
  stepMs: 500,
  /** The bounds on the scale of a review's plot. */
  scoreRange: { least: 1, most: Infinity },
  /** The values on a player's card, each labelled by `GAME.card.NAME`. */
  cardFacts: (state, player) => ({}),
  /** What the player to move has to do. */
  prompt: (state) => "",
  /** Values for the blanks of `GAME.result.*`, besides the `loser`. */
  resultValues: (state) => ({}),
  /** A message about something rare that has just happened. */
  celebration: (session) => null,
};
