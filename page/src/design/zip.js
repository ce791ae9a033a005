// Several files as one download, since a browser asks before it saves more. Nothing is compressed.

/** @import { BookFile } from "../types.js" */

const [HEADER, LISTING, END] = [0x04034b50, 0x02014b50, 0x06054b50];
const [VERSION, NAMES_IN_UTF8] = [20, 1 << 11];

/** @param {string} text */
const utf8 = (text) => new TextEncoder().encode(text);

/** @type {(...numbers: number[]) => number[]} */
const shorts = (...numbers) => numbers.flatMap((number) => [number & 0xff, (number >>> 8) & 0xff]);

/** @type {(...numbers: number[]) => number[]} */
const longs = (...numbers) => numbers.flatMap((number) => shorts(number, number >>> 16));

/** @param {string} text */
export function crc32(text) {
  let crc = ~0;
  for (const byte of utf8(text)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

/** @param {BookFile[]} files */
export function zip(files) {
  const now = new Date();
  const time = (now.getHours() << 11) | (now.getMinutes() << 5);
  const date = ((now.getFullYear() - 1980) << 9) | ((now.getMonth() + 1) << 5) | now.getDate();
  /** @type {number[][]} */
  const listings = [];
  let offset = 0;
  const entries = files.map((file) => {
    const [name, text] = [utf8(file.name), utf8(file.text)];
    const about = [
      ...shorts(VERSION, NAMES_IN_UTF8, 0, time, date),
      ...longs(crc32(file.text), text.length, text.length),
      ...shorts(name.length, 0),
    ];
    listings.push([
      ...longs(LISTING),
      ...shorts(VERSION),
      ...about,
      ...shorts(0, 0, 0),
      ...longs(0, offset),
      ...name,
    ]);
    const entry = Uint8Array.from([...longs(HEADER), ...about, ...name, ...text]);
    offset += entry.length;
    return entry;
  });
  const listing = listings.flat();
  const end = [
    ...longs(END),
    ...shorts(0, 0, files.length, files.length),
    ...longs(listing.length, offset),
    ...shorts(0),
  ];
  return new Blob([...entries, Uint8Array.from([...listing, ...end])], { type: "application/zip" });
}
