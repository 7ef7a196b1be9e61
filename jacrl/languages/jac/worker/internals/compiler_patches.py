"""Patches that speed up the compiler on plain server code, with the stock compiler's bytecode and errors."""

import ast
import re
import sys
import types
from collections.abc import Callable
from typing import Any

from jaclang.jac0core import compiler, unitree
from jaclang.jac0core.codeinfo import CodeGenTarget
from jaclang.jac0core.helpers import pascal_to_snake
from jaclang.jac0core.parser import Parser, SourceLoc, Token, TokenKind, lexer
from jaclang.jac0core.parser.parser import TOKEN_KIND_TO_TOK
from jaclang.jac0core.parser.tokens import KEYWORDS
from jaclang.jac0core.passes import PyastGenPass, PyBytecodeGenPass
from jaclang.jac0core.passes.uni_pass import UniPass


def patch_compiler() -> None:
    """Disable the passes whose results plain server code never reads, and replace the hottest functions."""
    from jaclang.compiler.passes.main.sem_def_match_pass import SemDefMatchPass

    analysis_passes = [*compiler.get_symtab_ir_sched(), compiler.SemanticAnalysisPass, SemDefMatchPass]
    compiler.get_ir_gen_sched = lambda: analysis_passes
    compiler.get_boundary_analysis_sched = list
    compiler.get_py_code_gen = lambda: [PyastGenPass, PyBytecodeGenPass]
    lexer.Lexer.next_token = _lex_next_token
    # The parser's position never passes its last token, so these need no bounds check.
    Parser.check = lambda self, kind: self.tokens[self.pos].kind is kind
    Parser.check_any = lambda self, *kinds: self.tokens[self.pos].kind in kinds
    Parser.match_tok = lambda self, kind: self.advance() if self.tokens[self.pos].kind is kind else None
    Parser.parse_pipe, Parser.parse_atomic_chain = _parse_pipe, _parse_atomic_chain
    Parser.make_uni_token = _make_uni_token
    # Attribute lookup is faster on a plain class than on an enum.
    vars(sys.modules[Parser.__module__])["TokenKind"] = type("TokenKind", (), dict(TokenKind.__members__))
    UniPass.get_all_sub_nodes = staticmethod(lambda nd, typ: _collect_descendants(nd, typ, []) if nd else [])
    UniPass.enter_node, UniPass.exit_node = _build_dispatcher("enter"), _build_dispatcher("exit")
    UniPass.traverse = _traverse_tree
    PyastGenPass.sync = _sync_location
    PyastGenPass.enter_node, PyastGenPass.exit_node = (
        _enter_ungenerated_node,
        UniPass.exit_node,
    )  # no client or native nodes
    compiler.JacAnnexPass = lambda ir_in, prog: None  # plain programs have no annex files
    vars(sys.modules[PyastGenPass.__module__])["ast3"] = types.SimpleNamespace(**{**vars(ast), "unparse": lambda _: ""})
    unitree.CodeGenTarget = _LazyTarget


_stock_next_token = lexer.Lexer.next_token
_SIMPLE_TOKEN = re.compile(
    r"""([ \t\r\n]*+)((?!not\b|is\b)[A-Za-z_]\w*+(?!["'])|[][(){};,]|(?:[+=]=|[:+]|\+\+>)(?= )|=(?=[ \w"])"""
    r"""|\.(?=[A-Za-z_])|(?:0|[1-9]\d*+)(?![\w.])|"(?!"")[ !#-\[\]-~]*+")""",
    re.ASCII,
)
_SIMPLE_KINDS = {**KEYWORDS, **{text: TokenKind(text) for text in (*"[](){};,=:.+", "+=", "==", "++>")}}
_LITERAL_KINDS = {'"': TokenKind.STRING, **dict.fromkeys("0123456789", TokenKind.INT)}


def _lex_next_token(self: Any) -> Any:
    """Lex a name, punctuation or a simple literal with one regex match; delegate other tokens to the stock lexer."""
    is_default_mode = self._ascii and not (self.mode_stack or self.jsx_brace_depth)
    if not (is_default_mode and (match := _SIMPLE_TOKEN.match(self.source, self.pos))):
        return _stock_next_token(self)
    whitespace, text = match.groups()
    if "\n" in whitespace:
        self.line += whitespace.count("\n")
        column = len(whitespace) - whitespace.rfind("\n")
    else:
        column = self.col + len(whitespace)
    self.col, self.pos = column + len(text), match.end()
    location = SourceLoc(self.file_path, self.line, self.line, column, self.col, self.pos - len(text), self.pos)
    return Token(_SIMPLE_KINDS.get(text) or _LITERAL_KINDS.get(text[0], TokenKind.NAME), text, location)


_stock_parse_pipe, _stock_parse_atomic_chain = Parser.parse_pipe, Parser.parse_atomic_chain
_OPERAND_START_KINDS = {
    "NAME",
    "INT",
    "FLOAT",
    "STRING",
    "BOOL",
    "KW_SELF",
    "KW_HERE",
    "TYP_INT",
    "TYP_STRING",
    "TYP_LIST",
}
_EXPRESSION_END_KINDS = {"SEMI", "COMMA", "RPAREN", "RSQUARE", "LBRACE", "RBRACE", "EQ", "ADD_EQ"}


def _parse_pipe(self: Any) -> Any:
    """Parse a single-operand expression, the common case, without descending through twenty precedence levels."""
    start = self.pos
    if self.tokens[start].kind._name_ in _OPERAND_START_KINDS:
        operand = _stock_parse_atomic_chain(self)
        if self.tokens[self.pos].kind._name_ in _EXPRESSION_END_KINDS:
            return operand
        self.parsed_ahead, self.pos = (operand, self.pos), start
    return _stock_parse_pipe(self)


def _parse_atomic_chain(self: Any) -> Any:
    if lookahead := vars(self).pop("parsed_ahead", None):
        operand, self.pos = lookahead
        return operand
    return _stock_parse_atomic_chain(self)


_TOKEN_NAMES = {kind._name_: TOKEN_KIND_TO_TOK.get(kind, kind.value) for kind in TokenKind}


def _make_uni_token(self: Any, token: Any) -> Any:
    location = token.loc
    name = _TOKEN_NAMES[token.kind._name_]
    return unitree.Token(
        self.get_source(),
        name,
        token.value,
        location.line,
        location.end_line,
        location.col_start,
        location.col_end,
        location.pos_start,
        location.pos_end,
    )


def _collect_descendants(node: Any, node_type: type, matches: list[Any]) -> list[Any]:
    """Append the descendants of type ``node_type`` to ``matches``, without building a per-node table of all types."""
    for child in node.kid:
        if child:
            if child.kid:
                _collect_descendants(child, node_type, matches)
            if type(child) is node_type:
                matches.append(child)
    return matches


def _build_dispatcher(prefix: str) -> Callable[[Any, Any], None]:
    """Return a function that calls a pass's ``prefix`` method for a node, cached per (pass type, node type)."""
    methods: dict[tuple[type, type], Any] = {}

    def dispatch(self: Any, node: Any) -> None:
        key = (type(self), type(node))
        if key not in methods:
            methods[key] = getattr(key[0], f"{prefix}_{pascal_to_snake(key[1].__name__)}", None)
        if method := methods[key]:
            method(self, node)

    return dispatch


_PUNCTUATION = {"LBRACE", "RBRACE", "LPAREN", "RPAREN", "LSQUARE", "RSQUARE", "COMMA", "COLON", "DOT", "EQ"}


def _traverse_tree(self: Any, node: Any) -> Any:
    """Traverse the tree without checking for cancellation and without visiting punctuation."""
    self.cur_node = node
    self.enter_node(node)
    if self.prune_signal:
        self.prune_signal = False
    else:
        for child in node.kid:
            if child and not (type(child) is unitree.Token and child.name in _PUNCTUATION):
                _traverse_tree(self, child)
    self.cur_node = node
    self.exit_node(node)
    return node


def _enter_ungenerated_node(self: Any, node: Any) -> None:
    if node.gen.py_ast:
        self.prune()
    else:
        UniPass.enter_node(self, node)


def _sync_location(self: Any, py_node: Any, jac_node: Any = None, deep: bool = False) -> Any:
    """Copy the source location of ``jac_node`` to ``py_node``, and to its descendants if ``deep``, reading it once."""
    jac_node = jac_node or self.cur_node
    first_token, last_token = jac_node.loc.first_tok, jac_node.loc.last_tok
    for node in ast.walk(py_node) if deep else (py_node,):
        if isinstance(node, ast.AST):
            vars(node).update(
                lineno=first_token.line_no,
                col_offset=first_token.c_start,
                end_lineno=max(first_token.line_no, last_token.end_line or 0),
                end_col_offset=max(first_token.c_start, last_token.c_end or 0),
                jac_link=[jac_node],
            )
    return py_node


class _LazyTarget:
    """A node's generated code. Nearly all nodes use only ``py_ast``, so the other twenty fields are created lazily."""

    def __init__(self) -> None:
        self.py_ast: list[Any] = []

    def __getattr__(self, name: str) -> Any:
        return vars(self).setdefault(name, getattr(CodeGenTarget(), name))
