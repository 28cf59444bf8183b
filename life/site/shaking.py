"""Cuts Python modules down to what some of their names need. That is how the small player shares the engine's source
and yet does without NumPy.

A method stays if any code that stays uses an attribute of its name.
"""

import ast
from collections.abc import Callable, Iterator

Load = Callable[[str], ast.Module | None]  # None for a module that is not ours


class Shaker:
    def __init__(self, load: Load) -> None:
        self._load = load
        self._modules: dict[str, ast.Module] = {}
        self._kept: set[ast.AST] = set()
        self._attributes: set[str] = set()
        self._waiting: dict[str, list[tuple[str, ast.FunctionDef]]] = {}  # methods, by name
        self.foreign: dict[str, str] = {}  # each module from outside, and one of ours that needs it

    def need(self, module: str, name: str) -> None:
        for statement in self._module(module).body:
            if isinstance(statement, ast.Import | ast.ImportFrom):
                for alias in statement.names:
                    if (alias.asname or alias.name) == name and alias not in self._kept:
                        self._keep_import(module, statement, alias)
            elif name in _bound_by(statement) and statement not in self._kept:
                self._keep(module, statement)

    def need_attribute(self, name: str) -> None:
        self._attributes.add(name)
        for module, method in self._waiting.pop(name, ()):
            self._keep(module, method)

    def _module(self, name: str) -> ast.Module:
        if name not in self._modules:
            tree = self._load(name)
            assert tree, name
            self._modules[name] = tree
            if package := name.rpartition(".")[0]:
                self._module(package)
        return self._modules[name]

    def _keep_import(self, module: str, statement: ast.Import | ast.ImportFrom, alias: ast.alias) -> None:
        self._kept.add(alias)
        source = (statement.module or "") if isinstance(statement, ast.ImportFrom) else alias.name
        if not self._load(source):
            self.foreign.setdefault(source, module)
        elif self._load(f"{source}.{alias.name}"):
            self._module(f"{source}.{alias.name}")
        else:
            self.need(source, alias.name)

    def _keep(self, module: str, statement: ast.stmt) -> None:
        self._kept.add(statement)
        if not isinstance(statement, ast.ClassDef):
            self._follow(module, statement)
            return
        for part in (*statement.bases, *statement.decorator_list):
            self._follow(module, part)
        for member in statement.body:
            if isinstance(member, ast.FunctionDef) and not self._is_used(member.name):
                self._waiting.setdefault(member.name, []).append((module, member))
            else:
                self._keep(module, member)

    def _is_used(self, method: str) -> bool:
        return method.startswith("__") or method in self._attributes

    def _follow(self, module: str, code: ast.AST) -> None:
        local = set(_names_stored_in(code))
        for node in ast.walk(code):
            if isinstance(node, ast.Name) and node.id not in local:
                self.need(module, node.id)
            elif isinstance(node, ast.Attribute):
                owner = node.value.id if isinstance(node.value, ast.Name) and node.value.id not in local else ""
                if imported := self._module_named(module, owner):
                    self.need(imported, node.attr)
                else:
                    self.need_attribute(node.attr)

    def _module_named(self, module: str, name: str) -> str:
        """If the name stands for one of our modules there."""
        imports = (each for each in self._modules[module].body if isinstance(each, ast.ImportFrom))
        paths = (f"{each.module}.{it.name}" for each in imports for it in each.names if (it.asname or it.name) == name)
        return next(filter(self._load, paths), "")

    def sources(self) -> dict[str, str]:
        """Of every module that was reached."""
        return {name: ast.unparse(ast.Module(self._pruned(tree.body), [])) for name, tree in self._modules.items()}

    def _pruned(self, body: list[ast.stmt]) -> list[ast.stmt]:
        kept: list[ast.stmt] = []
        for statement in body:
            if isinstance(statement, ast.Import | ast.ImportFrom):
                statement.names = [alias for alias in statement.names if alias in self._kept]
                kept += [statement] * bool(statement.names)
            elif statement in self._kept:
                if isinstance(statement, ast.ClassDef):
                    statement.body = self._pruned(statement.body) or [ast.Pass()]
                kept.append(statement)
        return kept


def _bound_by(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    targets = statement.targets if isinstance(statement, ast.Assign) else []
    return {name for target in targets for name in _names_stored_in(target)}


def _names_stored_in(code: ast.AST) -> Iterator[str]:
    for node in ast.walk(code):
        if isinstance(node, ast.arg):
            yield node.arg
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
