// The grid that a report holds, as explorer.rs writes it.

/**
 * Something that differs along an axis: its own value, or a column of the cases.
 * @typedef {{title: string, path: string, labels: string[], numbers: number[] | null}} Field
 * @typedef {{stride: number, fields: Field[]}} Axis
 *
 * @typedef {object} Measure Something that has a figure in each cell.
 * @property {string} title
 * @property {string} path
 * @property {string} group
 * @property {boolean} isMain Whether the table always shows it.
 * @property {number | null} firstOutcome For a result, the measure that is the attacker's win.
 *
 * @typedef {[background: string, ink: string]} Shade
 *
 * @typedef {object} GridData
 * @property {number} cells
 * @property {Axis[]} axes
 * @property {number[]} varying The axes that vary, those best for the top and side of a chart first.
 * @property {Measure[]} measures
 * @property {string[]} balances What may be said of the fight, such as "is about even".
 * @property {string} balanceDigits For each cell, which of those it is.
 * @property {string[]} figures By code. Codes rise with their values, and 0 means no figure.
 * @property {number[]} values By code.
 * @property {string} digits
 * @property {number} codeLength
 * @property {Shade[]} favourColours
 * @property {Shade[]} riskColours
 */

/** The choice that lets every cell pass. */
export const ANY = -1;

export class Grid {
  /** @type {Map<number, Uint16Array>} */
  #codes = new Map();
  #elements = document.querySelectorAll("script.codes");

  /** @param {GridData} data */
  constructor(data) {
    this.data = data;
    /** The places on each axis that pass the reader's filters. */
    this.allowed = data.axes.map((axis) => [...axis.fields[0].labels.keys()]);
    /** The measure that the reader has chosen. */
    this.measure = 0;
    /** The one of the balances that the reader wants. */
    this.balance = ANY;
  }

  /**
   * A cell's place on an axis.
   * @param {Axis} axis
   * @param {number} cell
   */
  static place(axis, cell) {
    return Math.floor(cell / axis.stride) % axis.fields[0].labels.length;
  }

  /**
   * A measure's code in each cell. It is decoded when first asked for, so the page opens at once.
   * @param {number} measure
   */
  codes(measure) {
    const codes =
      this.#codes.get(measure) ??
      this.#decode(this.#elements[measure].textContent ?? "");
    this.#codes.set(measure, codes);
    return codes;
  }

  /**
   * @param {number} measure
   * @param {number} cell
   */
  figure(measure, cell) {
    return this.data.figures[this.codes(measure)[cell] ?? 0];
  }

  /**
   * @param {number} measure
   * @param {number} cell
   * @returns {number | undefined} Nothing, if the cell has no such figure.
   */
  value(measure, cell) {
    const code = this.codes(measure)[cell];
    return code ? this.data.values[code] : undefined;
  }

  /**
   * Whether a cell is in the report, and has the balance that the reader wants.
   * @param {number} cell
   */
  isWanted(cell) {
    const { cells, balanceDigits } = this.data;
    return (
      cell < cells && [ANY, Number(balanceDigits[cell])].includes(this.balance)
    );
  }

  /** The cells that pass the reader's filters, in the order of the grid. */
  matching() {
    let cells = [0];
    this.data.axes.forEach(({ stride }, axis) => {
      cells = cells.flatMap((cell) =>
        this.allowed[axis].map((place) => cell + place * stride),
      );
    });
    return cells.filter((cell) => this.isWanted(cell));
  }

  /** @param {string} text One code for each cell, or one for them all, its lowest digit first. */
  #decode(text) {
    const { cells, digits, codeLength } = this.data;
    const worth = new Uint8Array(128);
    [...digits].forEach((digit, index) => (worth[digit.charCodeAt(0)] = index));
    const codes = new Uint16Array(cells);
    for (let cell = 0; cell < cells; cell++) {
      for (let digit = 0; digit < codeLength; digit++) {
        codes[cell] |=
          worth[text.charCodeAt((cell * codeLength + digit) % text.length)] <<
          (6 * digit);
      }
    }
    return codes;
  }
}
