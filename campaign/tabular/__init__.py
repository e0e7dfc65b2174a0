"""The one reader and writer of tables: CSV, TSV, xlsx, ods and pasted cells."""
