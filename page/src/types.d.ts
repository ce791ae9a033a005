// Generated from the Rust of the routes: WARODDS_UPDATE=1 cargo test page_types

/** What stands in a control, or in a group of them. */
export type Typed = string | Typed[] | Values;
export type Values = { [name: string]: Typed | undefined };

export type Advice = { sides: Array<SideAdvice>, method: string, };

/**
 * What each route answers.
 */
export type Answers = { inspect: Inspection, odds: Forecast, roll: Roll, play: Played, players: Display, survivors: CarriedOn, impact: Advice, chart: Charted, expectations: JudgedExpectations, edit: Edited, save: Saved, };

/**
 * One thing that happens: `text`, then any dice that it rolls, then what they come to.
 */
export type Beat = { text: string, dice: Array<Face>, result: string | null, };

export type Block = { "kind": "breakdown" } & Breakdown | { "kind": "chances", title: string, headings: Array<string>, groups: Array<RowGroup>, } | { "kind": "distribution", title: string, outcomes: Array<Outcome>, };

/**
 * A sum with its working.
 */
export type Breakdown = { title: string, lines: Array<Line>,
/**
 * Absent where the lines are a list rather than a sum.
 */
total: string | null, };

export type CarriedOn = { draft: Draft,
/**
 * What a GM should know of it.
 */
notes: Array<string>,
/**
 * What is left out of it, for the user to agree to.
 */
dropped: Array<string>, };

export type ChanceRow = { label: string,
/**
 * `None` where the heading does not apply. A row that never happens may have just the first.
 */
figures: Array<Figure | null>,
/**
 * The length of a bar beside it, from 0 to 1.
 */
bar: number | null, };

/**
 * A value to set or, if it is `null`, to remove.
 */
export type Change = { path: Array<string>, value: Typed | null, };

export type Character = { name: string,
/**
 * Death first, then any other fate that can befall them.
 */
risks: Array<Risk>, };

export type Charted = { title: string,
/**
 * The attacker's name, then the defender's.
 */
sides: [string, string], points: Array<SweepRow>, method: string, };

export type Choice = { value: string, label: string, group: string | null, };

/**
 * Who wins.
 */
export type Contest = { attacker: Figure, defender: Figure,
/**
 * A draw, or an undecided war.
 */
neither: Share, };

export type Control = "flag" | "count" | "text" | "choice" | "choices" | "list" | "table" | "entries";

/**
 * One way of losing.
 */
export type DefeatOdds = { label: string, overall: Figure,
/**
 * For a tier, the chance of that or a higher one.
 */
or_worse: Figure | null, if_lost: Figure, };

/**
 * All that is drawn of some odds. A players' link holds one, so its fields are a promise.
 */
export type Display = { name: string, headline: string,
/**
 * Who wins in the end.
 */
contest: Contest, isWar: boolean, sides: Array<DisplayedSide>,
/**
 * What belongs to neither side.
 */
shared: Array<Block>, footnote: string, };

export type DisplayedSide = { side: string, name: string, blocks: Array<Block>, };

export type Draft = { system: string,
/**
 * The stem of the file that it came from.
 */
file: string,
/**
 * The comment at the head of that file.
 */
notes: string,
/**
 * What stands in the controls.
 */
values: Values,
/**
 * The grid and the expectations, as TOML.
 */
kept: string,
/**
 * The place on each axis of the cell in view; 0 where there is none.
 */
places: Array<number>,
/**
 * The text that it was read from. Where the fields above differ from it, they win: it is only
 * here for its comments and its layout.
 */
source: string, };

export type DraftEdit = { "kind": "rename", path: Array<string>, name: string, } | { "kind": "remove", path: Array<string>, } | { "kind": "apply", changes: Array<Change>, } | { "kind": "swap" } | { "kind": "pin" } | { "kind": "reset_rules" } | { "kind": "drop_expectation", place: number, } | { "kind": "tidy" };

export type Edited = { draft: Draft,
/**
 * What else had to go, in words, for the user to agree to.
 */
dropped: Array<string>, };

export type Example = { name: string, draft: Draft, };

export type ExpectationRow = { label: string,
/**
 * Its bounds, and what was found or why nothing can be.
 */
detail: string, status: Status, };

export type Face = { pips: number, success: boolean,
/**
 * Whether a 6 added this die.
 */
added: boolean, };

/**
 * A key of a scenario, and all below it.
 */
export type Field = { control: Control, name: string, label: string, help: string, default: Typed | null, required: boolean, role: "plain" | "reading" | "caption",
/**
 * Whether what is typed may be long.
 */
wide: boolean, min: number | null, max: number | null,
/**
 * The `inputmode` of its box.
 */
keyboard: string | null, options: Array<Choice>,
/**
 * Whether its text is a name that other values refer to.
 */
is_referred_to: boolean,
/**
 * Whether the odds can be charted along it.
 */
can_vary: boolean,
/**
 * The title of the fold that it is kept in.
 */
fold: string | null,
/**
 * The keys of a table.
 */
fields: Array<Field>,
/**
 * The key of a table for which a lone value stands.
 */
shorthand: string | null,
/**
 * Whether it is a table that a scenario can do without, such as the war.
 */
is_optional: boolean,
/**
 * Whether it is a row that the user added to the rules.
 */
is_declared: boolean,
/**
 * What each entry holds.
 */
entry: Field | null,
/**
 * Whether entries go by number.
 */
numbered: boolean,
/**
 * The kinds of entry or row that can be added.
 */
starters: Array<Starter>, };

/**
 * A chance, for drawing and for reading.
 */
export type Figure = {
/**
 * A fraction from 0 to 1.
 */
probability: number,
/**
 * Such as `52.34%`, `<0.01%` or `impossible`.
 */
shown: string, };

export type Forecast = { name: string, outlook: Outlook, };

export type GameOnOffer = { system: string, title: string,
/**
 * For a scenario that declares no rules of its own.
 */
form: Field, even_fight: Draft, has_dice: boolean, };

export type Inspection = { name: string, form: Field,
/**
 * While there are any, the lists after `unused` are empty.
 */
errors: Array<Message>,
/**
 * The blank controls that could only do nothing, or be an error.
 */
unused: Array<Array<string>>, warnings: Array<Message>, axes: Array<Picker>, varied: Array<Varied>, worked_out: Array<WorkedOut>, expectations: Array<ExpectationRow>, };

export type JudgedExpectations = { expectations: Array<ExpectationRow>, };

export type Line = { label: string, amount: string,
/**
 * What was capped, ignored or left to chance, and why.
 */
note: string | null, };

export type Margin = {
/**
 * The sign of the margin: 1 where the attacker is ahead.
 */
lead: number, label: string,
/**
 * A fraction from 0 to 1.
 */
probability: number,
/**
 * Such as `52.34%`, `<0.01%` or `impossible`.
 */
shown: string, };

/**
 * An error or a warning.
 */
export type Message = {
/**
 * The keys that lead to the value at fault; none if it is not one value.
 */
path: Array<string>,
/**
 * That path as the user knows it, or nothing.
 */
label: string, cause: string, help: string | null,
/**
 * The line of an opened file.
 */
line: number | null, };

export type Opened = { draft: Draft, };

export type Outcome = {
/**
 * `attacker` or `defender`, if it is that side's win.
 */
side: string | null, label: string,
/**
 * A fraction from 0 to 1.
 */
probability: number,
/**
 * Such as `52.34%`, `<0.01%` or `impossible`.
 */
shown: string, };

/**
 * Names in it are raw: each format makes them harmless in its own way.
 */
export type Outlook = {
/**
 * Who is favoured and by how much, in a sentence. In a war, it is about the war.
 */
headline: string,
/**
 * In a war, this and `refought` are about the first battle.
 */
battle: Contest,
/**
 * The chance that the battle is begun again, if the game has refights.
 */
refought: Figure | null, war: WarOdds | null,
/**
 * The attacker's VP less the defender's, rising. Empty in a clash.
 */
margins: Array<Margin>,
/**
 * What follows who wins in the end and belongs to neither side, laid out.
 */
blocks: Array<Block>,
/**
 * The attacker's, then the defender's.
 */
sides: [Prospects, Prospects],
/**
 * Every reading of the rules that is in force.
 */
readings: Array<Reading>,
/**
 * How the odds were found, in a sentence.
 */
method: string, };

/**
 * An axis of the grid.
 */
export type Picker = {
/**
 * `null` for a named axis.
 */
path: Array<string> | null, label: string, values: Array<string>, };

export type Played = {
/**
 * With what each `roll` came to in its place.
 */
entries: Array<string>, scenes: Array<Scene>,
/**
 * Empty until all is over.
 */
verdict: string, casualties: Array<string>, next: Question | null,
/**
 * The attacker's name, then the defender's.
 */
sides: [string, string], is_war: boolean,
/**
 * The number of the battle under way, or else of the last.
 */
battle_number: number,
/**
 * How a battle ended, until something is entered for the next.
 */
battle_ended: string | null,
/**
 * Who wins in the end, from here.
 */
odds: Contest,
/**
 * In a war, each side's chance in the battle under way.
 */
battle: [Figure, Figure] | null, spend_or_keep: [Figure, Figure] | null,
/**
 * Whether the survivors are known, and can fight again.
 */
can_carry_on: boolean, };

/**
 * In a war, `characters` and `deaths` are at its end, and the rest is about its first battle.
 */
export type Prospects = {
/**
 * `attacker` or `defender`.
 */
side: string, name: string, breakdowns: Array<Breakdown>,
/**
 * Each tier of defeat. Empty if the game has none, or the side never loses.
 */
tiers: Array<DefeatOdds>,
/**
 * Rallied and scattered, likewise.
 */
rally: Array<DefeatOdds>,
/**
 * Named NPCs, or players.
 */
characters: Array<Character>, fighters: Array<Character>,
/**
 * How many of its characters die. Empty if it has none.
 */
deaths: Array<Share>,
/**
 * How many of its dragons are wounded. Empty if it has none.
 */
dragons_wounded: Array<Share>,
/**
 * All of the above, laid out.
 */
blocks: Array<Block>, };

export type Question = { side: string,
/**
 * `link`, `pool`, `units`, `spend`, `extra`, `coin`, `rally`, `bout`, `fight` or `fate`.
 */
kind: string,
/**
 * The dice to roll, or for `spend` those that spending would bring.
 */
dice: number | null,
/**
 * For `units`, how many share those dice equally. Their faces are given unit by unit.
 */
units: number | null, ob: number | null,
/**
 * Who rolls what, against what.
 */
prompt: string, takes: Takes,
/**
 * Whether each 6 adds a die.
 */
open_ended: boolean, };

export type Reading = { path: string, label: string, value: string, help: string,
/**
 * Whether even a brief account names it: it is not the default, or much hangs on it.
 */
notable: boolean, };

export type Request = { draft: Draft,
/**
 * For `roll` and `play`. It is text, since JavaScript's numbers cannot hold every seed.
 */
seed: string | null,
/**
 * For `play`, `players` and `survivors`: all that has been entered.
 */
entries: Array<string>,
/**
 * For `players`: whose view it is, `attacker` or `defender`.
 */
side: string | null,
/**
 * For `survivors`: the draft as it is now, if it has been edited since play began.
 */
edited: Draft | null,
/**
 * For `edit`.
 */
edit: DraftEdit | null,
/**
 * For `chart`: the control that varies.
 */
path: Array<string>, };

export type Risk = { fate: string, overall: Figure,
/**
 * Given that the character's own side wins; `None` if it never does.
 */
if_won: Figure | null, if_lost: Figure | null,
/**
 * For a fate at the end of a war that can be undecided.
 */
if_undecided: Figure | null, };

export type Roll = {
/**
 * The scenario's name.
 */
name: string, seed: string, scenes: Array<Scene>, verdict: string,
/**
 * The metrics that came true.
 */
happened: Array<string>, casualties: Array<string>,
/**
 * The dice, for `survivors`. Absent if the game carries none on.
 */
entries: Array<string> | null, };

export type RowGroup = {
/**
 * Whom the rows are about, if not the whole side.
 */
title: string | null, rows: Array<ChanceRow>, };

export type Saved = { text: string, };

export type Scene = { title: string, beats: Array<Beat>, };

/**
 * One of some outcomes that exclude each other.
 */
export type Share = { label: string,
/**
 * A fraction from 0 to 1.
 */
probability: number,
/**
 * Such as `52.34%`, `<0.01%` or `impossible`.
 */
shown: string, };

export type SideAdvice = { side: string, name: string,
/**
 * Its chance to win as things stand.
 */
odds: Figure, suggestions: Array<Suggestion>, };

/**
 * What the page needs before its first question.
 */
export type Start = { games: Array<GameOnOffer>, examples: Array<Example>,
/**
 * What the page shows unless its address holds another.
 */
opening: Draft, };

/**
 * A new entry: something legal for each choice that it must make.
 */
export type Starter = { noun: string, values: Values, };

export type Status = "unjudged" | "unfit" | "met" | "missed" | "too_close";

export type Suggestion = { label: string, gain: string, odds: Figure, is_within_reach: boolean, changes: Array<Change>, };

export type SweepRow = { label: string,
/**
 * Who wins in the end: the war, if there is one.
 */
odds: Contest, is_current: boolean,
/**
 * What gives the control this value.
 */
changes: Array<Change>, };

/**
 * The entries that answer a question. `roll` answers any.
 */
export type Takes = "successes" | "faces" | "face" | "spend_or_keep" | "won_or_lost" | "yes_or_no";

/**
 * A value that an axis sets in the cell in view, whatever its control says.
 */
export type Varied = { path: Array<string>, label: string, value: string, axis: number, };

export type WarOdds = { result: Contest,
/**
 * How many battles it lasts.
 */
lengths: Array<Share>, };

/**
 * The value in force for a blank control that has no default.
 */
export type WorkedOut = { path: Array<string>, value: string, };
