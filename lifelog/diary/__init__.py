"""The diary. `_diary.Diary` is the one way in, and each room imports only from those below it."""
