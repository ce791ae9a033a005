// Generated from the Rust of the routes: WARODDS_UPDATE=1 cargo test page_types

/** What stands in a control, or in a group of them. */
export type Typed = string | Typed[] | Values;
export type Values = { [name: string]: Typed | undefined };

export type Advice = { sides: Array<SideAdvice>, method: string, };

export type Answer = { title: string, paragraphs: Array<string>, warnings: Array<string>, tables: Array<ShownTable>, notes: Array<string>, charts: Array<ShownChart>, offers: Array<Offer>,
/**
 * The main table, as `--format csv` gives it.
 */
csv: string,
/**
 * Whether the command would exit 0.
 */
passed: boolean,
/**
 * What `tune` found, as a rules file.
 */
edition: string | null, tally: Tally | null, };

/**
 * What each route answers.
 */
export type Answers = { inspect: Inspection, odds: OddsAnswer, roll: Roll, play: Played, players: Display, survivors: CarriedOn, impact: Advice, chart: Charted, expectations: JudgedExpectations, edit: Edited, save: Saved, };

/**
 * A value to set, as TOML, or if it is `null` to remove.
 */
export type Assignment = { path: string, value: string | null, };

export type AxisFilter = { path: string, values: Array<string>, };

export type BattleLists = { file: string, title: string, axes: Array<Picker>,
/**
 * The same axes, as a target's `where` names them.
 */
filters: Array<AxisFilter>,
/**
 * Of the cell in view.
 */
places: Array<number>, controls: Array<Knob>,
/**
 * The first says who wins in the end.
 */
metrics: Array<MetricChoice>, };

/**
 * One thing that happens: `text`, then any dice that it rolls, then what they come to.
 */
export type Beat = { text: string, dice: Array<Face>, result: string | null, };

export type Block = { "kind": "breakdown" } & Breakdown | { "kind": "chances", title: string, headings: Array<string>, groups: Array<RowGroup>, } | { "kind": "distribution", title: string, outcomes: Array<Outcome>, };

/**
 * Browsers store this, so its fields are a promise.
 */
export type Book = { files: Array<BookFile>,
/**
 * The file of the battle in view. If there is no such battle, it is the first.
 */
battle: string,
/**
 * The place on each of its axes of the cell in view.
 */
places: Array<number>,
/**
 * The rules file that is laid over every battle of its system; empty for none.
 */
edition: string, };

export type BookEdit = { "kind": "form", file: string, edit: DraftEdit, } | { "kind": "file", file: string, name: string, text: string, } | { "kind": "apply", changes: Array<Assignment>, } | { "kind": "grid", along: Array<ControlRange>, } | { "kind": "target", index: number | null, target: TypedTarget | null, };

export type BookFile = { name: string, text: string,
/**
 * What stands in its form, which wins where `text` differs.
 */
typed: TypedValues | null, };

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

export type Charted = { title: string,
/**
 * The attacker's name, then the defender's.
 */
sides: [string, string], points: Array<SweepRow>, method: string, };

export type Choice = { value: string, label: string, group: string | null, };

/**
 * Something that can stand on one side of a comparison.
 */
export type ConditionTerm = {
/**
 * As a scenario spells it.
 */
value: string, label: string, group: string,
/**
 * Only terms of one kind are offered for comparing with each other.
 */
kind: "yes_or_no" | "count" | "tier" | "troops" | "share",
/**
 * Whether it is a tier's name, and no fact.
 */
is_fixed: boolean,
/**
 * What follows it in a new condition.
 */
start: string, };

export type Contents = { files: Array<Listed>,
/**
 * The files of the battle in view and of the edition in force; empty for none.
 */
battle: string, edition: string,
/**
 * Whether that edition is for another game than that battle's.
 */
is_edition_idle: boolean, };

/**
 * Who wins.
 */
export type Contest = { attacker: Figure, defender: Figure,
/**
 * A draw, or an undecided war.
 */
neither: Share, };

export type Control = "flag" | "count" | "text" | "choice" | "choices" | "list" | "conditions" | "fact" | "table" | "entries";

/**
 * Either `words`, or else the numbers between two ends, as they were typed.
 */
export type ControlRange = { path: string, from: string, to: string, words: Array<string> | null, };

/**
 * What each kind of question answers.
 */
export type DesignAnswers = { examples: Array<ExampleBook>, open: BookFile, save: Array<BookFile>, contents: Contents, battle: BattleLists, draft: Draft, form: FileForm, edit: EditedBook, compare: Answer, sweep: Answer, targets: Answer, review: Answer, tune: Answer, orders: Answer, };

export type DesignQuestion = { "kind": "examples", } | { "kind": "open", name: string, bytes: Array<number>, } | { "kind": "save", name: string | null, } | { "kind": "contents", } | { "kind": "battle", } | { "kind": "draft", } | { "kind": "form", of_edition: boolean, } | { "kind": "edit", edit: BookEdit, } | { "kind": "compare", baseline: Book, label: string, whole_book: boolean, } | { "kind": "sweep", along: Array<ControlRange>, metric: string, } | { "kind": "targets", } | { "kind": "review", thorough: boolean, } | { "kind": "tune", vary: Array<ControlRange>, thorough: boolean, } | { "kind": "orders", };

export type DesignRequest = { book: Book, question: DesignQuestion, };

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

export type DraftEdit = { "kind": "rename", path: Array<string>, name: string, } | { "kind": "remove", path: Array<string>, } | { "kind": "apply", changes: Array<Change>, } | { "kind": "unsure", values: Array<Change>, } | { "kind": "swap" } | { "kind": "pin" } | { "kind": "reset_rules" } | { "kind": "drop_expectation", place: number, } | { "kind": "tidy" };

export type Edited = { draft: Draft,
/**
 * What else had to go, in words, for the user to agree to.
 */
dropped: Array<string>, };

export type EditedBook = { book: Book,
/**
 * What else had to go, in words, for the user to agree to.
 */
dropped: Array<string>, };

export type Example = { name: string, draft: Draft, };

export type ExampleBook = { name: string, files: Array<BookFile>, };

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
 * How it is marked as unsure, if it can be.
 */
unsure: Unsure | null,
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
starters: Array<Starter>,
/**
 * Of the whole form: what its conditions can name.
 */
terms: Array<ConditionTerm>, };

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

export type FileForm = {
/**
 * It is not yet in the book if it is an edition, and none for this game is in force.
 */
file: string, system: string,
/**
 * Those that the file gives itself.
 */
values: Values,
/**
 * Those that it is laid over: its parents', and for an edition the battle's.
 */
inherited: Values, inspection: Inspection, };

export type GameOnOffer = { system: string, title: string,
/**
 * For a scenario that declares no rules of its own.
 */
form: Field, even_fight: Draft, has_dice: boolean, };

export type Inspection = { name: string, form: Field,
/**
 * While there are any, the lists from `warnings` on are empty.
 */
errors: Array<Message>,
/**
 * The blank controls that could only do nothing, or be an error.
 */
unused: Array<Array<string>>,
/**
 * Whether variations or targets, which cannot be listed beside an error, may be its cause.
 */
has_studies: boolean, warnings: Array<Message>, axes: Array<Picker>, varied: Array<Varied>, unknowns: Array<UnknownValue>, worked_out: Array<WorkedOut>, expectations: Array<ExpectationRow>, };

export type JudgedExpectations = { expectations: Array<ExpectationRow>, };

/**
 * One value that can vary.
 */
export type Knob = { label: string, group: string,
/**
 * Its value in words; empty if it has none.
 */
now: string,
/**
 * The range to start from. If that has `words`, they are all that it can be.
 */
range: ControlRange, word_labels: Array<string>, };

export type Line = { label: string, amount: string,
/**
 * What was capped, ignored or left to chance, and why.
 */
note: string | null, };

export type Listed = { file: string, title: string, is_battle: boolean,
/**
 * The title of its game.
 */
game: string | null, extends: string | null,
/**
 * Why it cannot be read.
 */
fault: Message | null, };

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

export type MetricChoice = { name: string, label: string, group: string,
/**
 * Whether it is a number, such as a mean, and not a chance.
 */
is_number: boolean,
/**
 * The names of the results that it can be given.
 */
givens: Array<string>, };

export type News = { "kind": "progress", share: number, } | { "kind": "best", edition: string, changes: Array<string>, met: number, targets: number, };

export type OddsAnswer = { name: string, outlook: ShownOdds,
/**
 * Whether anything is unknown. Its blocks then begin with what hangs on that.
 */
is_unsure: boolean, };

/**
 * Something to do from one row of a table.
 */
export type Offer = {
/**
 * The key of its table.
 */
table: string, row: number, action: OfferedAction, };

export type OfferedAction = { "kind": "apply", changes: Array<Assignment>, words: string, } | { "kind": "visit", changes: Array<Assignment>, words: string, } | { "kind": "edit_target", file: string, index: number, target: TypedTarget, };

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

export type PathValue = { path: string, value: string, };

/**
 * An axis of the grid.
 */
export type Picker = {
/**
 * `null` for a named axis.
 */
path: Array<string> | null, label: string, values: Array<string>, };

export type Picture = { svg: string,
/**
 * Where each row of the first table is drawn, if they are: left, top, width and height, as
 * shares of the whole.
 */
spots: Array<[number, [number, number, number, number]]>, };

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

export type Possibility = { per_cent: string, value: string, label: string, group: string | null, };

export type Question = { side: string,
/**
 * `link`, `pool`, `units`, `spend`, `extra`, `coin`, `rally`, `bout`, `fight`, `fate`, `save` or
 * `event`.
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

export type Request = { draft: Draft,
/**
 * For `roll`, `play`, and the `survivors` of a roll. It is text, since JavaScript's numbers cannot hold every seed.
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
entries: Array<string> | null,
/**
 * What each unknown was.
 */
drawn: Array<string>, };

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

export type ShownChart = { title: string, wide: Picture, narrow: Picture,
/**
 * The SVG to save.
 */
file: string, };

/**
 * As much of an outlook as the page draws.
 */
export type ShownOdds = { headline: string,
/**
 * In a war, its first battle.
 */
battle: Contest, war: ShownWar | null,
/**
 * What belongs to neither side.
 */
blocks: Array<Block>,
/**
 * The attacker's, then the defender's.
 */
sides: [DisplayedSide, DisplayedSide], readings: Array<ShownReading>,
/**
 * How the odds were found, in a sentence.
 */
method: string, };

export type ShownReading = { label: string, value: string, notable: boolean, };

export type ShownTable = {
/**
 * What people see. Each cell is its text, and its value if it is a number.
 */
view: { key: string, caption: string, columns: Array<{ heading: string, numeric: boolean }>, rows: Array<Array<[string, number | null]>> },
/**
 * The same rows as programs get them.
 */
data: Array<Record<string, string | number | boolean | null>>, };

export type ShownWar = { result: Contest, timeline: Array<TimelineRow>, };

export type SideAdvice = { side: string, name: string,
/**
 * Its chance to win as things stand.
 */
odds: Figure,
/**
 * When to spend in a war, the best first. The one in force has no changes.
 */
plans: Array<Suggestion>, suggestions: Array<Suggestion>, };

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
 * How a book's targets stand.
 */
export type Tally = { met: number, all: number,
/**
 * Those whose targets, if they have any, are not counted.
 */
faulty_files: number, };

/**
 * One battle of a [`Timeline`], worded.
 */
export type TimelineRow = {
/**
 * Its number, from 1.
 */
battle: number, fought: Figure,
/**
 * Who wins it, if it is fought.
 */
result: Contest,
/**
 * Who has won the war by its end.
 */
standing: Contest, };

/**
 * Blank means not given.
 */
export type TypedTarget = { name: string, metric: string, given: string,
/**
 * Its `where`. A path that comes several times may have any of those values.
 */
only: Array<PathValue>, set: Array<PathValue>, minus: Array<PathValue> | null, on_average: boolean,
/**
 * In percent or points, unless the metric is a number.
 */
min: string, max: string, };

export type TypedValues = { system: string, values: Values, };

export type UnknownValue = {
/**
 * Or the name of a named axis.
 */
path: Array<string>, label: string,
/**
 * What it may be, in words.
 */
summary: string,
/**
 * The same, as it can be typed.
 */
typed: string,
/**
 * Empty if they are too many to list.
 */
values: Array<Possibility>,
/**
 * The controls that it stands in for.
 */
covers: Array<Array<string>>,
/**
 * Whether it is written in its value's own place, as `4 or 6`.
 */
is_in_place: boolean, };

/**
 * How the page asks what an unsure value may be.
 */
export type Unsure = "by_chances" | "by_numbers";

/**
 * A value that an axis sets in the cell in view, whatever its control says.
 */
export type Varied = { path: Array<string>, label: string, value: string, axis: number, };

/**
 * The value in force for a blank control that has no default.
 */
export type WorkedOut = { path: Array<string>, value: string, };
