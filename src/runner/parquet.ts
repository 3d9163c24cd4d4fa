import { fileWriter, ParquetWriter, type SchemaElement } from "hyparquet-writer";
import { columnsOf, flatten, type OpenTable, type TableRow } from "./table-file.js";

/** The rows of a Parquet row group. It is fixed, so the file's bytes do not depend on how the rows arrived. */
const GROUP_ROWS = 50_000;

/** Columns of counts and positions. Any other number is a double, even where it happens to be whole. */
const WHOLE = new Set("replicate round n failed excluded size simulations evaluations study studies".split(" "));
/** Columns of text that can be null throughout. Any other such column is one of numbers. */
const TEXT = new Set(
  "stage agent labels against reason assuredReason budgetReason expected shares scale direction gate outcome rule rates".split(
    " ",
  ),
);

type ColumnType = "BOOLEAN" | "INT32" | "DOUBLE" | "BYTE_ARRAY";

function typeOf(name: string, rows: readonly TableRow[], swept: boolean): ColumnType {
  const values = rows.map((row) => row[name]).filter((value) => value !== null && value !== undefined);
  if (values.length === 0 && name === "affordable") return "BOOLEAN";
  if (values.length === 0) return TEXT.has(name) ? "BYTE_ARRAY" : WHOLE.has(name) ? "INT32" : "DOUBLE";
  if (values.every((value) => typeof value === "boolean")) return "BOOLEAN";
  if (!values.every((value) => typeof value === "number")) return "BYTE_ARRAY";
  return (swept || WHOLE.has(name)) && values.every((value) => value === (value | 0)) ? "INT32" : "DOUBLE";
}

function stored(value: unknown, type: ColumnType): unknown {
  if (value === null || value === undefined || Number.isNaN(value)) return null;
  return type === "BYTE_ARRAY" ? `${flatten(value)}` : value;
}

/** `cells` stand for the swept values of every cell: a column's type is fixed before the later cells' rows have come. */
export function parquetTables(cells: readonly TableRow[]): OpenTable {
  const swept = new Set(columnsOf(cells));
  return (path, first) => {
    const columns = columnsOf(first).map((name) => ({
      name,
      type: typeOf(name, swept.has(name) ? [...cells, ...first] : first, swept.has(name)),
      data: [] as unknown[],
    }));
    const fields = columns.map(
      ({ name, type }): SchemaElement => ({
        name,
        type,
        repetition_type: "OPTIONAL",
        ...(type === "BYTE_ARRAY" && { converted_type: "UTF8" }),
      }),
    );
    const schema = [{ name: "root", num_children: fields.length }, ...fields];
    const file = new ParquetWriter({ writer: fileWriter(path), schema });
    const writeGroup = (): void => {
      const columnData = columns.map(({ name, data }) => ({ name, data: data.splice(0), offsetIndex: false }));
      file.write({ columnData, rowGroupSize: GROUP_ROWS });
    };
    return {
      append(rows): void {
        for (const row of rows) {
          for (const { name, type, data } of columns) data.push(stored(row[name], type));
          if (columns[0].data.length === GROUP_ROWS) writeGroup();
        }
      },
      close(): void {
        writeGroup();
        file.finish();
      },
    };
  };
}
