"""A cache for work that yields, which `functools.lru_cache` cannot hold."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec

from life.work import Result, Work

Arguments = ParamSpec("Arguments")


def remembered(limit: int) -> Callable[[Callable[Arguments, Work[Result]]], Callable[Arguments, Work[Result]]]:
    """Keep the results that were used last. Work that is cancelled leaves nothing behind."""

    def decorate(function: Callable[Arguments, Work[Result]]) -> Callable[Arguments, Work[Result]]:
        results: OrderedDict[Hashable, Result] = OrderedDict()

        @wraps(function)
        def recall(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Work[Result]:
            key = (*arguments, *keywords.items())
            result = results.pop(key) if key in results else (yield from function(*arguments, **keywords))
            results[key] = result
            if len(results) > limit:
                results.popitem(last=False)
            return result

        return recall

    return decorate
