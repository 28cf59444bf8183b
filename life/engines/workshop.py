"""The one owner of what simulations share: a rule's kernel, its node store, and the memory budget.

Simulations are held weakly, so one that is dropped stops counting. When memory runs short, node stores that
nobody is using go first. Then the other simulations are put to rest: each keeps its cells as a quadtree and
gives up its engine, which it builds again when it next moves.
"""

import gc
from typing import Protocol
from weakref import WeakSet

from life import limits
from life.engines.kernels.best import best_kernel
from life.engines.kernels.kernel import Kernel, NodeStore
from life.rules import Rule

_SCRATCH_SHARE = 16  # a sixteenth of the budget is left for the batches in which cells are copied, counted and drawn
_IDLE_STORES = 3  # bounds how many rules, besides those that are running, keep what HashLife learnt under them


class Tenant(Protocol):
    working: bool  # it is the one that is asking for memory

    @property
    def nbytes(self) -> int: ...
    @property
    def resting_bytes(self) -> int: ...
    @property
    def store(self) -> NodeStore | None: ...
    def rest(self) -> None: ...


class Workshop:
    def __init__(self) -> None:
        self._tenants: WeakSet[Tenant] = WeakSet()
        self._stores: dict[Kernel, NodeStore] = {}  # the most recently wanted is last
        self._set_aside = 0

    def admit(self, tenant: Tenant) -> None:
        self._tenants.add(tenant)

    def kernel(self, rule: Rule) -> Kernel:
        """Kernels are only code, so workshops share them."""
        return best_kernel(rule)

    def store(self, kernel: Kernel) -> NodeStore:
        store = self._stores.pop(kernel, None) or kernel.node_store()
        for idle in self._idle_kernels()[:-_IDLE_STORES]:
            del self._stores[idle]
        self._stores[kernel] = store
        return store

    def discard_store(self, kernel: Kernel) -> None:
        """Collect a store's garbage: the simulations on it take their cells out, and the rest is forgotten."""
        if store := self._stores.get(kernel):
            for tenant in list(self._tenants):
                if tenant.store is store:
                    tenant.rest()
            del self._stores[kernel]

    def set_aside(self, nbytes: int) -> None:
        """Say how much the caller now holds, such as an app's undo steps and timeline. Engines make way at once."""
        self._set_aside = nbytes
        self._reclaim(0)

    @property
    def nbytes(self) -> int:
        """All that counts against the budget."""
        stores = sum(store.nbytes for store in self._stores.values())
        return self._set_aside + stores + sum(tenant.nbytes for tenant in self._tenants)

    def spare(self) -> int:
        return _usable_bytes() - self.nbytes

    def room(self) -> int:
        needed = self._set_aside
        for tenant in self._tenants:
            if tenant.working:
                needed += tenant.nbytes + (tenant.store.nbytes if tenant.store else 0)
            else:
                needed += tenant.resting_bytes
        return _usable_bytes() - needed

    def grants(self, nbytes: int) -> bool:
        if self.spare() >= nbytes:
            return True
        if len(self._tenants) > 1:
            gc.collect()  # a dropped simulation may be caught in a cycle, such as an exception's frames
        return self.room() >= nbytes and self._reclaim(nbytes)

    def _reclaim(self, nbytes: int) -> bool:
        if self._drop_idle_stores(nbytes):
            return True
        for tenant in sorted(self._tenants, key=lambda tenant: tenant.resting_bytes - tenant.nbytes):
            if not tenant.working:
                tenant.rest()
                if self._drop_idle_stores(nbytes):
                    return True
        return False

    def _drop_idle_stores(self, nbytes: int) -> bool:
        """The oldest first, until that many bytes are free. Returns whether they are."""
        for kernel in self._idle_kernels():
            if self.spare() < nbytes:
                del self._stores[kernel]
        return self.spare() >= nbytes

    def _idle_kernels(self) -> list[Kernel]:
        in_use = [tenant.store for tenant in self._tenants]
        return [kernel for kernel, store in self._stores.items() if store not in in_use]


def _usable_bytes() -> int:
    return limits.ENGINE_BYTES - limits.ENGINE_BYTES // _SCRATCH_SHARE
