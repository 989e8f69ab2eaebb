"""Finding secrets and home paths in visible text, in linear time.

One pass finds trigger words. Each then starts a pattern that is anchored there and never backtracks far.
"""

import re
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from ahocorasick_rs import BytesAhoCorasick, MatchKind

Kind = Literal["token", "private_key", "url_password", "assignment", "home_path"]

MASK = "[redacted]"


class Span(NamedTuple):
    """`text[start:end]` must not leave. For a home path that is the home itself, without what is under it."""

    start: int
    end: int
    kind: Kind


# A word also starts after a written-out newline, a percent escape or a terminal colour.
_AFTER_ESCAPE = r"(?<=\\[nrt])|(?<=%[0-9A-Fa-f]{2})|(?<=[\[;0-9][0-9]m)|(?<=\[m)"
_TOKEN_FORMATS = {
    # Not a name made of short words, such as sk-learn-compatible.
    "sk- xai- pplx-": r"(?:sk|xai|pplx)-(?=[a-z-]{0,80}?(?:[A-Z0-9]|[a-z]{16}))[\w-]{16,}+",
    "sk_ rk_ gsk_": r"(?:[sr]k_(?:live|test)|gsk)_\w{16,}+",
    "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_": r"(?:gh[pousr]|github_pat)_\w{20,}+",
    "glpat- glrt- gldt- glptt-": r"gl(?:pat|rt|dt|ptt)-[\w-]{20,}+(?:\.[\w-]++)*+",
    "xox xapp-": r"(?:xox[abeprs]|xapp)-[\w-]{10,}+",
    "akia asia ltai": r"(?:A[KS]IA[A-Z0-9]{16}|LTAI[A-Za-z0-9]{12,24}+)(?![A-Za-z0-9])",
    "aiza ya29. gocspx-": r"AIza[\w-]{30,}+|ya29\.[\w-]{20,}+|GOCSPX-[\w-]{20,}+",
    "npm_ hf_ whsec_ shpat_ dop_v1_": r"(?:npm|hf|whsec|shpat|dop_v1)_[A-Za-z0-9]{30,}+",
    "pypi-age": r"pypi-AgE[\w-]{30,}+",
    "sg.": r"SG\.[\w-]{22}\.[\w-]{43}",
    "age-secret-key-": r"AGE-SECRET-KEY-1[A-Z0-9]{50,}+",
    "eyj": r"(?<![_-])eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*+",
    "hooks.slack.com/": r"hooks\.slack\.com/services/(?P<secret>[\w/]{20,}+)",
}

_KEY_HEADER = re.compile(r"-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----")
_KEY_TO_FOOTER = re.compile(r"((?:[^-]++|-(?!----(?:BEGIN|END) ))*+)-----END [A-Z0-9 ]{1,50}+-----")
_KEY_MATERIAL = re.compile(r"\A(?:\s|\\[nr])*+[\w+/=-]{8}|[A-Za-z0-9+/]{40}")
# A key that was cut short, perhaps with line numbers or the marks of a diff.
_KEY_LINES = re.compile(
    r"""(?:(?:[\s>|#:→"',-]|\\[nr]|[0-9]{1,6}+(?![A-Za-z+/])){0,40}+
        (?:[A-Za-z0-9+/=]{16,}+|(?:Proc-Type|DEK-Info):[ ][\w,-]++))++""",
    re.VERBOSE,
)

_URL_PASSWORD = re.compile(
    r"""://(?:[^\s/:?#\[\]"'<>`]{0,200}+:(?P<plain>[^\s/?#"<>`]{1,2000})@
            |[^\s/:?#@\[\]"'<>`]{0,200}+:(?![0-9]*+[/?#,;')])(?P<unescaped>[^\s@"<>`]{1,200}+)@)
        (?=[\w\[$%{/<])""",
    re.VERBOSE,
)
_HEADER = re.compile(
    r"""(?:authorization\\?["']?[ \t]{0,9}[:=,][ \t]{0,9}\\?["']?(?:basic|token|bearer)|(?P<alone>bearer))
        [ ](?P<secret>[\w.~+/-]{7,}[\w+/]=*+)""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_COOKIE = re.compile(
    r"""cookie: (?P<secret>[\w.-]{1,99}+=[^\s"'`;]{8,}+(?:; [^\s"'`;]++)*+)""", re.IGNORECASE
)
_CURL_USER = re.compile(
    r"""curl (?:[^\n|;]{0,300}? )?(?:-u|--user) ["']?[\w.@-]{1,99}+:(?P<secret>[^\s"'`]++)"""
)

_NAME_ENDINGS = "password passwd passphrase pass pwd secret token key credential auth sig signature"
_NAME_START = re.compile(r"[\w.-]*+", re.ASCII)
_SECRET_NAME = re.compile(
    r"""pass(?:word|wd|phrase)|secret|[_-](?:pass|pwd)$
       |(?:api|access|private|signing|encryption|master|account|license|auth|app)[_.-]?key
       |(?:api|access|auth|refresh|session|bearer|bot|private|github|gitlab|npm|slack)[_.-]?token""",
    re.VERBOSE | re.IGNORECASE,
)
_OTHER_KEY = re.compile(
    r"(?:public|primary|foreign|cache|sort|storage)[_.-]?key|bypass|compass", re.IGNORECASE
)
_ASSIGNED = re.compile(
    r"""(?:s|[_-]?[0-9]{1,2}|_base)?(?:\\?["']\]?|\*\*|`)?
        (?P<sign>(?::[ ]?&?(?:str|string|String))?[ \t]{0,40}+(?::=|=>|=(?![=~])|:(?!:)(?:\*\*)?)[ \t]{0,40}+
                |[ ]|>)
        (?:[bru]?(?P<quote>\\?["'`])(?P<quoted>(?:(?!(?P=quote))(?:\\.|[^\n])){1,4000}+)(?P=quote)
          |["']?(?P<bare>[^\s"'`,;<>\\]{1,200}+))""",
    re.VERBOSE,
)
_REFERENCE = re.compile(
    r"""\[redacted|\$[{(]|\$[A-Za-z_]+$|\$[A-Z_][A-Z0-9_]*$|\$[0-9]$|\#?\{.*\}|\{\{|<.*>$|%\(?\w+(?:%|\)s)$|%s$
       |(?:\*+|x+|X+|\.+|…|•+)$""",
    re.VERBOSE,
)
_STAND_IN = re.compile(
    r"""(?:your|enter)[ _-][a-z _-]*$|[\w-]{0,12}(?:\.\.\.|…)$|[~.]{0,2}/[a-z_.-]+(?:/[\w.-]+)*$|https?://
       |(?-i:[A-Z_]+_(?:PASSWORD|SECRET|TOKEN|KEY))$|.*\$\{
       |(?:str|string|bytes|bytes32|text|bool|boolean|number|integer|object|unknown|any|none|null|nil
          |undefined|true|false|required|optional|include|omit|same-origin|uint8array|await|new|yes|no
          |options?|flag|argument|parameter)\??$""",
    re.VERBOSE | re.IGNORECASE,
)
_CALL = re.compile(r"[\w$.#]++[(\[]$|(?:os|process|self|this|settings|config|env)\.")
_EXPRESSION = re.compile(
    r"[(\[{*&!|+]|[A-Za-z_@$][\w$]*+(?:[\w.]*+[(\[]|(?:\??\.|->|::)[A-Za-z_#]++[0-9]{0,3}(?!\w))"
)
_WORD = re.compile(r"[a-z.-]++")
_IDENTIFIER = re.compile(r"(?:[A-Za-z][a-z]*+(?:[A-Z]{1,4}+[a-z]++)*+[A-Z]{0,4}+|[a-z_]++|[A-Z_]++)[?!:]?")
_NUMBERED_IDENTIFIER = re.compile(r"[A-Za-z]++[0-9][,)]")
_SNAKE_CASE = re.compile(r"[a-z]++[0-9]{0,3}+(?:_[a-z]++[0-9]{0,3}+)++")
_RANDOM = re.compile(r"[0-9]{4}|[0-9][A-Za-z]++[0-9]")
_LINE_END = re.compile(r"[ \t]*+(?:[\r\n#]|\\n|\Z)")
_REST_OF_VALUE = re.compile(r"""(?:[^\s"'`,;&<>\\]|[,;](?=[^\s"'`=]{1,40}+(?!\S)))*+""")

_Found = tuple[int, int] | None
_Rule = Callable[[str, int, int], _Found]


def _token(pattern: str) -> _Rule:
    def find(text: str, start: int, _end: int) -> _Found:
        # `re` caches the pattern, and most runs never need most formats.
        match = re.compile(rf"(?:(?<![A-Za-z0-9])|{_AFTER_ESCAPE})(?:{pattern})", re.ASCII).match(text, start)
        return match.span(match.lastgroup or 0) if match else None

    return find


def _private_key(text: str, start: int, _end: int) -> _Found:
    header = _KEY_HEADER.match(text, start)
    if not header:
        return None
    whole = _KEY_TO_FOOTER.match(text, header.end())
    rest = whole if whole and _KEY_MATERIAL.search(whole[1]) else _KEY_LINES.match(text, header.end())
    return (start, rest.end()) if rest else None


def _literal(match: re.Match[str] | None, group: str) -> _Found:
    return match.span(group) if match and not _REFERENCE.match(match[group]) else None


def _url_password(text: str, start: int, _end: int) -> _Found:
    match = _URL_PASSWORD.match(text, start)
    return _literal(match, "plain" if match and match["plain"] else "unescaped")


def _header(text: str, start: int, _end: int) -> _Found:
    match = _HEADER.match(text, start)
    if (
        not match
        or _STAND_IN.match(match["secret"])
        or (match["alone"] and not _looks_random(match["secret"]))
    ):
        return None
    return _literal(match, "secret")


def _looks_random(value: str, at_least: int = 12) -> bool:
    has_letter = value.lower() != value.upper()
    return len(value) >= at_least and " " not in value and has_letter and bool(_RANDOM.search(value[:200]))


def _assignment(text: str, start: int, end: int) -> _Found:
    match = _ASSIGNED.match(text, end)
    if not match:
        return None
    before = text[max(0, start - 60) : start][::-1]
    prefix = _NAME_START.findall(before)[0]
    name, lead = prefix[::-1] + text[start:end], before[len(prefix) :][:1]
    sign, in_query = match["sign"], lead in ("?", "&")
    if (sign == " " and (match.start("sign") > end or not name.startswith("--"))) or (
        sign == ">" and lead != "<"
    ):
        return None
    if name.lower().endswith(("sig", "signature")) and not in_query:
        return None
    first, last = match.span("quoted" if match["quoted"] else "bare")
    value = text[first:last].split("&")[0] if in_query else text[first:last]
    if _REFERENCE.match(value[:200]) or _OTHER_KEY.search(name):
        return None
    if match["quoted"]:
        secret = _is_secret_string(name, value)
    else:
        value = value.rstrip(".:)]}")
        if in_query:
            secret = _looks_random(value) or (_names_a_secret(name) and len(value) > 3)
        elif sign in (" ", ">") or (sign == "=" and (name.isupper() or name[0] == "-" or lead == ";")):
            secret = _is_secret_setting(name, value)
        else:
            ends_line = sign != " = " and bool(_LINE_END.match(text, first + len(value)))
            secret = _is_secret_word(name, value, ends_line) and not _NUMBERED_IDENTIFIER.match(text, first)
    if not secret or _STAND_IN.match(value[:200]) or _letters(name).endswith(_letters(value) or "?"):
        return None
    if match["bare"] and first + len(value) == last:
        return first, next(_REST_OF_VALUE.finditer(text, last)).end()
    return first, first + len(value)


def _letters(text: str) -> str:
    """`password=password` and `API_KEY = "api-key"` only repeat the name."""
    return text.lower().replace("_", "").replace("-", "")


def _names_a_secret(name: str) -> bool:
    return bool(_SECRET_NAME.search(name)) or name == "Pwd" or (name.isupper() and name.endswith("_TOKEN"))


def _is_secret_string(name: str, value: str) -> bool:
    if _names_a_secret(name):
        # `"password: " + name + "!"` quotes code, not a value.
        return len(value) >= 3 and value == value.strip() and value[0] not in ",)<" and value[-1] not in ":>"
    # A lexer has tokens and a map has keys, so under such names only the value can tell.
    if name.lower().endswith("key"):
        return name.isupper() and _looks_random(value, 16)
    return _looks_random(value) and not _SNAKE_CASE.fullmatch(value)


def _is_secret_setting(name: str, value: str) -> bool:
    """In a shell, a flag or a connection string, an unquoted value is a literal."""
    if len(value) < 3 or value[0] in "-([{" or _CALL.match(value):
        return False
    return _names_a_secret(name) or (value[0] not in "/~" and _is_secret_string(name, value))


def _is_secret_word(name: str, value: str, ends_line: bool) -> bool:
    """Elsewhere it may be a literal of a settings file, or a variable or a type in code."""
    if (
        len(value) < 6
        or not value.isascii()
        or _EXPRESSION.match(value)
        or not _is_secret_setting(name, value)
    ):
        return False
    if _WORD.fullmatch(value):
        return ends_line
    if _IDENTIFIER.fullmatch(value):
        return ends_line and name.isupper() and "_" not in value
    return not _SNAKE_CASE.fullmatch(value)


_RULES: dict[str, tuple[Kind, _Rule]] = {
    **{word: ("token", _token(form)) for words, form in _TOKEN_FORMATS.items() for word in words.split()},
    **dict.fromkeys(_NAME_ENDINGS.split(), ("assignment", _assignment)),
    "-----begin ": ("private_key", _private_key),
    "://": ("url_password", _url_password),
    "authorization": ("token", _header),
    "bearer ": ("token", _header),
    "cookie: ": ("token", lambda text, start, _: _literal(_COOKIE.match(text, start), "secret")),
    "curl ": ("url_password", lambda text, start, _: _literal(_CURL_USER.match(text, start), "secret")),
}
_TRIGGERS = BytesAhoCorasick([word.encode() for word in _RULES], matchkind=MatchKind.LeftmostLongest)
_RULE_OF_TRIGGER = list(_RULES.values())


def find_secrets(text: str) -> Iterator[Span]:
    """The secrets in `text`, in order and without overlap."""
    # One byte for each character, so that offsets carry over.
    folded = text.encode("latin-1", "replace").lower()
    last: Span | None = None
    found: list[Span] = []
    for trigger, start, end in _TRIGGERS.find_matches_as_indexes(folded):
        kind, rule = _RULE_OF_TRIGGER[trigger]
        # `KEY="-----BEGIN` starts inside the assignment, and may end far beyond it.
        if last and last.start <= start < last.end and (kind != "private_key" or last.kind == kind):
            continue
        if place := rule(text, start, end):
            last = Span(*place, kind)
            found.append(last)
    return _joined(sorted(found))


def _joined(spans: list[Span]) -> Iterator[Span]:
    if not spans:
        return
    current = spans[0]
    for span in spans[1:]:
        if span.start < current.end:
            current = current._replace(end=max(current.end, span.end))
        else:
            yield current
            current = span
    yield current


_SEPARATOR = r"(?:\\{1,4}+/?|/|%2[Ff]|%5[Cc])"
_USER = rf"{_SEPARATOR}(?!(?:Shared|Public|Default|linuxbrew)\b)\w(?:[\w.@-]{{0,62}}\w)?"
_SURNAME = r"(?:(?:(?: |%20|')\w[\w.-]{0,30}+){1,2}(?=[\\/]|%5[Cc]))"
_PATH_START = rf"""(?=[/\\%]|[A-Za-z][:%])(?:(?<![A-Za-z0-9_.~)\]}}<*-])|{_AFTER_ESCAPE}
    |(?<=\s-[A-Za-z])|(?<=\s[ab])|(?<=:-)|(?<=(?<!\S)-)|(?<=\*\*))  # -I/home, a/home in a diff, bold
"""
# What stands before the word `home`, `Users` or `root`, and what follows it.
_WINDOWS = (
    re.compile(
        rf"{_PATH_START}(?:/?[A-Za-z](?::|%3[Aa])|(?:/mnt|/cygdrive)?/[c-z]){_SEPARATOR}\Z", re.VERBOSE
    ),
    re.compile(rf"(?i:users|documents and settings){_USER}{_SURNAME}?"),
)
_POSIX = (
    re.compile(
        rf"""{_PATH_START}(?:/var|/usr|/export|/System/Volumes/Data|\\\\wsl[\w.$]{{1,12}}\\[\w.-]{{1,40}})?
            {_SEPARATOR}\Z""",
        re.VERBOSE,
    ),
    re.compile(rf"(?:home|Users){_USER}|root(?=/[\w.])"),
)
_HOME_WORDS = BytesAhoCorasick([b"home", b"users", b"root/", b"documents and settings"])
_LONGEST_LEAD = 64


def find_home_paths(text: str) -> Iterator[Span]:
    """The home folders, of POSIX, macOS and Windows, that `text` names."""
    done = 0
    for _, start, _ in _HOME_WORDS.find_matches_as_indexes(text.encode("latin-1", "replace").lower()):
        for before, after in (_WINDOWS, _POSIX):
            tail = after.match(text, start) if start > done else None
            if tail and (lead := before.search(text, max(done, start - _LONGEST_LEAD), start)):
                done = tail.end()
                yield Span(lead.start(), done, "home_path")
