from piccolo.columns import DoublePrecision, Text

from backend.database.rows import Row


class TranslationReportRow(Row, tablename="translation_report"):
    id = Text(primary_key=True)
    at = DoublePrecision()
    language = Text()
    screen = Text()
    words = Text()
    suggestion = Text()
