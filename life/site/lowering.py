"""Rewrites a module in the Python that MicroPython runs. What its library lacks comes from `browser/standins/`."""

import ast

STAND_INS = "life.browser.standins"

_STOOD_IN_FOR = {
    "contextlib": ("suppress",),
    "dataclasses": ("dataclass", "field", "replace"),
    "enum": ("Enum", "auto"),
    "functools": ("cached_property", "lru_cache"),
    "itertools": ("pairwise",),
    "math": ("dist",),
    "typing": ("NamedTuple", "dataclass_transform"),
}
_MISSING_METHODS = ("bit_count", "bit_length", "expandtabs", "removeprefix", "rjust")
_CONTAINERS = ("dict", "list", "set")
_LIBRARY = "_library"  # the stand-ins' name in every module


def lowered(source: str) -> ast.Module:
    tree = _Lowering().visit(ast.parse(source))
    tree.body.insert(0, ast.ImportFrom(STAND_INS, [ast.alias("library", _LIBRARY)], 0))
    return ast.fix_missing_locations(tree)


def _stand_in(name: str) -> ast.expr:
    return ast.Attribute(ast.Name(_LIBRARY, ast.Load()), name, ast.Load())


def _call(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


class _Lowering(ast.NodeTransformer):
    def visit_Import(self, node: ast.Import) -> ast.stmt:
        return ast.ImportFrom(STAND_INS, node.names, 0) if node.names[0].name == "re" else node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.stmt]:
        missing = _STOOD_IN_FOR.get(node.module or "", ())
        by_source: dict[str | None, list[ast.alias]] = {}
        for alias in node.names:
            by_source.setdefault(f"{STAND_INS}.library" if alias.name in missing else node.module, []).append(alias)
        return [ast.ImportFrom(source, names, 0) for source, names in by_source.items()]

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        return ast.Pass() if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        return ast.Pass()

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        return self.generic_visit(ast.Assign([node.target], node.value)) if node.value else ast.Pass()

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        """MicroPython keeps no annotations, and calls no `__init_subclass__`."""
        if node.bases or node.decorator_list:
            fields = [ast.unparse(member.target) for member in node.body if isinstance(member, ast.AnnAssign)]
            node.body += ast.parse(f"__annotations__ = {tuple(fields)}").body
        if node.bases:
            node.decorator_list.append(_stand_in("subclassed"))
        return self.generic_visit(node)

    def visit_Raise(self, node: ast.Raise) -> ast.AST:
        return self.generic_visit(ast.Raise(node.exc))

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        called = node.func
        if isinstance(called, ast.Subscript) and ast.unparse(called.value) in _CONTAINERS:
            node.func = called.value
        elif isinstance(called, ast.Attribute) and called.attr in _MISSING_METHODS:
            node.func, node.args = _stand_in(called.attr), [called.value, *node.args]
        elif ast.unparse(called) == "vars":
            return ast.Attribute(node.args[0], "__dict__", ast.Load())
        elif ast.unparse(called) == "zip":
            node.keywords = []
        return node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        """Its f-strings can neither nest nor hold every quote."""
        template, values = "", []
        for part in node.values:
            if isinstance(part, ast.FormattedValue):
                spec = "".join(ast.literal_eval(each) for each in getattr(part.format_spec, "values", ()))
                template += "{" + "!r" * (part.conversion == ord("r")) + ":" * bool(spec) + spec + "}"
                values.append(self.visit(part.value))
            else:
                template += ast.literal_eval(part).replace("{", "{{").replace("}", "}}")
        return ast.Call(ast.Attribute(ast.Constant(template), "format", ast.Load()), values, [])

    def visit_List(self, node: ast.List | ast.Tuple) -> ast.AST:
        """A display cannot unpack."""
        self.generic_visit(node)
        if not isinstance(node.ctx, ast.Load) or not any(isinstance(item, ast.Starred) for item in node.elts):
            return node
        joined: ast.expr = ast.List([], ast.Load())
        for item in node.elts:
            piece = _call("list", item.value) if isinstance(item, ast.Starred) else ast.List([item], ast.Load())
            joined = ast.BinOp(joined, ast.Add(), piece)
        return joined if isinstance(node, ast.List) else _call("tuple", joined)

    def visit_Dict(self, node: ast.Dict) -> ast.AST:
        self.generic_visit(node)
        if all(node.keys):
            return node
        joined: ast.expr = ast.Dict([], [])
        for key, value in zip(node.keys, node.values, strict=True):
            joined = ast.BinOp(joined, ast.BitOr(), ast.Dict([key], [value]) if key else value)
        return joined

    def visit_Tuple(self, node: ast.Tuple) -> ast.AST:
        return self.visit_List(node)
