"""The library's database. Migrations are numbered by position: append new ones, and never edit a released one."""

MIGRATIONS = [
    [
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        # Folders to look in again. Paths are kept as bytes, since not every one is valid text.
        "CREATE TABLE sources (path BLOB PRIMARY KEY, clock_shift INTEGER NOT NULL)",
        "CREATE TABLE imports (id INTEGER PRIMARY KEY AUTOINCREMENT, source BLOB NOT NULL, made TEXT NOT NULL)",
        # Files that need not be read again, by a digest of their path, size and date.
        """CREATE TABLE seen_files (
            digest TEXT PRIMARY KEY,
            import_id INTEGER,
            undone INTEGER NOT NULL DEFAULT 0
        ) WITHOUT ROWID""",
        """CREATE TABLE events (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            day TEXT NOT NULL,
            caption TEXT NOT NULL,
            status TEXT NOT NULL DEFAULT 'unclear' CHECK (status IN ('draft', 'unclear', 'confirmed')),
            highlight INTEGER NOT NULL DEFAULT 0,
            fixed INTEGER NOT NULL DEFAULT 0  -- A person has shaped it, so it is never cut again.
        )""",
        "CREATE INDEX events_by_day ON events (day)",
        """CREATE TABLE photos (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            digest TEXT NOT NULL UNIQUE,  -- Of the original; it also names the library's copy.
            import_id INTEGER NOT NULL REFERENCES imports,
            original BLOB NOT NULL,
            name TEXT NOT NULL,
            clock TEXT NOT NULL,  -- What the camera's clock read, with an offset if the camera gave one.
            clock_shift INTEGER NOT NULL,
            zone TEXT NOT NULL,
            taken INTEGER NOT NULL,  -- Unix time, from the three above.
            day TEXT NOT NULL,
            sharpness REAL NOT NULL,
            blankness REAL,  -- Null until the photo has been looked at.
            interest REAL,
            seems_private INTEGER NOT NULL DEFAULT 0,
            chosen_private INTEGER,  -- A person's word, which overrules seems_private.
            event_id INTEGER REFERENCES events ON DELETE SET NULL,
            picture_rank INTEGER
        )""",
        "CREATE INDEX photos_by_event ON photos (event_id, day)",
        "CREATE INDEX photos_by_time ON photos (taken)",
        "CREATE INDEX photos_by_import ON photos (import_id)",
        """CREATE TABLE features (
            photo_id INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
            kind TEXT NOT NULL,
            file TEXT NOT NULL,
            row INTEGER NOT NULL,
            PRIMARY KEY (photo_id, kind)
        ) WITHOUT ROWID""",
        "CREATE INDEX features_by_file ON features (file)",
        # What is derived from each day, and whether it is up to date.
        """CREATE TABLE days (
            day TEXT PRIMARY KEY,
            drafted_with TEXT,  -- The model's fingerprint, or null once the day has changed.
            page_is_current INTEGER NOT NULL DEFAULT 0,
            card TEXT NOT NULL DEFAULT ''  -- Its entry in the index page.
        )""",
    ],
]
