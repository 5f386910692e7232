"""Tooltips. Qt reads them as HTML, so all text is escaped here."""

from html import escape

from sheetapp.rules.stats import Stat, Term

_MAX_TERMS = 45
_MAX_LENGTH = 1500


def tooltip(subject: Stat | str) -> str:
    if isinstance(subject, str):
        text = escape(subject[:_MAX_LENGTH] + "…" * (len(subject) > _MAX_LENGTH))
        return f"<qt>{text.replace(chr(10), '<br>')}</qt>" if text else ""
    rows = [_row(f"<b>{subject.text}</b>", f"<b>{escape(subject.name)}</b>")]
    rows += map(_term_row, subject.terms[:_MAX_TERMS])
    if rest := subject.terms[_MAX_TERMS:]:
        rows.append(_row(f"{sum(term.amount for term in rest if term.counted):+d}", f"{len(rest)} more terms"))
    return f"<table cellspacing='0' cellpadding='2'>{''.join(rows)}</table>"


def in_a_line(subject: Stat | str) -> str:
    text = (subject if isinstance(subject, str) else subject.explain())[:_MAX_LENGTH]
    return " ".join(text.replace("\n", " · ").split())


def _term_row(term: Term) -> str:
    if term.counted:
        return _row(f"{term.amount:+d}", escape(term.name))
    return _row(f"<s>{term.amount:+d}</s>", f"{escape(term.name)} <i>(not counted: {escape(term.why)})</i>")


def _row(amount: str, label: str) -> str:
    return f"<tr><td align='right'>{amount}</td><td style='white-space:pre'>&nbsp;{label}</td></tr>"
