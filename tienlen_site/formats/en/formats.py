"""The month has its name: 01/02 is January to some readers of English and February to others."""

SHORT_DATE_FORMAT = "j M Y"
SHORT_DATETIME_FORMAT = "j M Y, H:i"
