// Conversions between an excerpt, which holds a table by column, and its rows.

export function toRows({ columns }) {
  const entries = Object.entries(columns);
  const [, firstColumn] = entries[0];
  return firstColumn.map((_, i) => Object.fromEntries(entries.map(([name, cells]) => [name, cells[i]])));
}

/** The rows by column, with the column names of an existing excerpt. */
export const toColumns = (rows, { columns }) =>
  Object.fromEntries(Object.keys(columns).map((name) => [name, rows.map((row) => row[name])]));
