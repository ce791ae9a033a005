// The shapes that the server sends and takes. This file is for the type checker, and is not served.

/**
 * A key of a scenario, as `web/form.rs` describes it.
 * @typedef {object} Field
 * @property {"flag" | "count" | "text" | "choice" | "choices" | "list" | "table" | "entries"} control
 * @property {string} name
 * @property {string} label
 * @property {string} help
 * @property {string | string[] | null} default
 * @property {boolean} required
 * @property {"plain" | "reading" | "caption"} role
 * @property {boolean} [wide] Whether what is typed may be long.
 * @property {number} [min]
 * @property {number} [max]
 * @property {{value: string, label: string, group?: string}[]} [options]
 * @property {Field[]} [fields] The keys of a table.
 * @property {Field} [entry] What each entry holds.
 * @property {Values} [fresh] The values of a new entry.
 * @property {boolean} [numbered] Whether entries go by number.
 */

/**
 * What was typed, as `web/draft.rs` describes it.
 * @typedef {{[key: string]: Typed | undefined}} Values
 * @typedef {[string, Values]} Entry
 * @typedef {string | string[] | Entry[] | Values} Typed
 * @typedef {{system: string, file: string, notes: string, values: Values, kept: string, places: number[]}} Draft
 */

/**
 * @typedef {{system: string, title: string, form: Field, even_fight: Draft}} Game
 * @typedef {{games: Game[], examples: {name: string, draft: Draft}[], opening: Draft}} Start
 * @typedef {{path: string[], cause: string, help: string | null, line: number | null}} Message
 * @typedef {{path: string[], label: string, values: string[]}} Axis
 * @typedef {{name: string, axes: Axis[], warnings: Message[], outlook: Outlook}} Odds
 */

/**
 * The odds, as `report/outlook` arranges them.
 * @typedef {{probability: number, shown: string}} Figure
 * @typedef {Figure & {label: string}} Share
 * @typedef {{attacker: Figure, defender: Figure, neither: Share}} Contest
 * @typedef {{label: string, amount: string, note: string | null}} Line
 * @typedef {{title: string, lines: Line[], total: string | null}} Breakdown
 * @typedef {{label: string, overall: Figure, if_lost: Figure}} Defeat
 * @typedef {{fate: string, overall: Figure, if_won: Figure | null, if_lost: Figure | null}} Risk
 * @typedef {{name: string, risks: Risk[]}} Character
 *
 * @typedef {object} Prospects
 * @property {string} side
 * @property {string} name
 * @property {Breakdown[]} breakdowns
 * @property {Defeat[]} tiers
 * @property {Defeat[]} rally
 * @property {Character[]} characters
 * @property {Character[]} fighters
 * @property {Share[]} deaths
 * @property {Share[]} dragons_wounded
 *
 * @typedef {object} Outlook
 * @property {string} headline
 * @property {Contest} battle
 * @property {Figure | null} refought
 * @property {{result: Contest, lengths: Share[]} | null} war
 * @property {(Share & {lead: number})[]} margins
 * @property {[Prospects, Prospects]} sides
 * @property {{label: string, value: string, notable: boolean}[]} readings
 * @property {string} method
 */

/**
 * @typedef {{pips: number, success: boolean, added: boolean}} Face
 * @typedef {{text: string, dice: Face[], result: string | null}} Beat
 * @typedef {{seed: string, scenes: {title: string, beats: Beat[]}[], verdict: string}} Story
 * @typedef {{label: string, gain: string, odds: Figure}} Suggestion
 * @typedef {{side: string, name: string, odds: Figure, suggestions: Suggestion[]}} Counsel
 * @typedef {{sides: Counsel[], method: string}} Advice
 */

export {};
