"""Every one-step mutation of a piece of code: operators, axes, constants, calls and brackets."""

import ast
import copy
import re

SWAPS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add, ast.Pow],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult, ast.BitXor],
    ast.MatMult: [ast.Mult],
    ast.GtE: [ast.Gt, ast.LtE, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.Eq: [ast.NotEq, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt],
}
LOOKALIKES = [
    {"mean", "median", "sum"},
    {"std", "var"},
    {"min", "max"},
    {"argmin", "argmax"},
    {"minimum", "maximum"},
    {"eigh", "eig"},
    {"corr", "cov"},
    {"corrcoef", "cov"},
    {"cumsum", "cumprod"},
    {"log", "log1p", "sqrt"},
    {"fit", "transform", "fit_transform"},
    {"explained_variance_", "explained_variance_ratio_", "singular_values_"},
]


def mutants(source):
    """Distinct sources that compile, without the original."""
    tree = ast.parse(source)
    original, found = ast.unparse(tree), {}
    for position, node in enumerate(ast.walk(tree)):
        for replacement in _replacements(node):
            found[_replaced(tree, position, replacement)] = None
    for brackets in re.finditer(r"(?<![\w\])])\(((?:[^()]|\([^()]*\))*)\)", original):
        found[original[: brackets.start()] + brackets[1] + original[brackets.end() :]] = None
    return [code for code in found if code != original and _compiles(code)]


def _replacements(node):
    def changed(**fields):
        return type(node)(**{**dict(ast.iter_fields(node)), **fields})

    def lookalikes(name):
        return sorted({other for kin in LOOKALIKES if name in kin for other in kin} - {name})

    match node:
        case ast.BinOp(left, op, right):
            yield from (changed(op=other()) for other in SWAPS.get(type(op), ()))
            yield from (left, right, changed(left=right, right=left))
        case ast.Compare(_, [op], _):
            yield from (changed(ops=[other()]) for other in SWAPS.get(type(op), ()))
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (ast.Constant(value + step) for step in (-1, 1))
        case ast.Constant(float(value)):
            yield from (ast.Constant(other) for other in (round(value, 1), 1 - value))
        case ast.Constant(str(value)):
            yield from map(ast.Constant, lookalikes(value))
        case ast.Name(name, ast.Load()):
            yield from (changed(id=other) for other in lookalikes(name))
        case ast.Attribute(value, name, ast.Load()):
            yield from (changed(attr=other) for other in lookalikes(name))
            yield from [value] * (name == "T")
        case ast.Subscript(value, _, ast.Load()):
            yield value
        case ast.Tuple([first, second], ast.Load()):
            yield changed(elts=[second, first])
        case ast.Call(function, arguments, options):
            yield from (function, *arguments[:1])
            yield from [function.value] if isinstance(function, ast.Attribute) else []
            yield from (changed(keywords=[o for o in options if o is not x]) for x in options)
            yield from (changed(args=[a for a in arguments if a is not x]) for x in arguments)
        case ast.Assign() | ast.Return() | ast.Expr(ast.Call()):
            yield ast.Pass()


def _replaced(tree, position, replacement):
    tree = copy.deepcopy(tree)
    target = list(ast.walk(tree))[position]

    class Swap(ast.NodeTransformer):
        def visit(self, node):
            return replacement if node is target else self.generic_visit(node)

    return ast.unparse(ast.fix_missing_locations(Swap().visit(tree)))


def _compiles(code):
    try:
        compile(code, "<mutant>", "exec", dont_inherit=True)
    except SyntaxError:
        return False
    return True
