"""Muon (Jordan et al. 2024): momentum whose update to each matrix is made nearly orthogonal.

torch has its own, but only in bfloat16, which most processors merely emulate.
"""

from collections.abc import Iterable
from typing import Any

import torch

_MOMENTUM = 0.9


class Muon(torch.optim.Optimizer):
    def __init__(
        self,
        matrices: Iterable[torch.Tensor],
        *,
        lr: float,
        weight_decay: float,
        dtype: torch.dtype,
    ) -> None:
        super().__init__(matrices, {"lr": lr, "weight_decay": weight_decay})
        self._dtype = dtype

    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            for matrix in group["params"]:
                state = self.state[matrix]
                if not state:
                    state["momentum"] = torch.zeros_like(matrix)
                momentum = state["momentum"].lerp_(matrix.grad, 1 - _MOMENTUM)
                update = _orthogonalised(matrix.grad.lerp(momentum, _MOMENTUM).to(self._dtype))
                inputs, outputs = matrix.shape
                matrix.data.mul_(1 - group["lr"] * group["weight_decay"])
                matrix.data.sub_(update, alpha=group["lr"] * max(1, outputs / inputs) ** 0.5)


def _orthogonalised(matrix: torch.Tensor) -> torch.Tensor:
    """Newton-Schulz steps that push every singular value towards 1."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    matrix = matrix / (matrix.square().sum().sqrt() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        polynomial = torch.addmm(gram, gram, gram, beta=-4.7750, alpha=2.0315)
        matrix = torch.addmm(matrix, polynomial, matrix, beta=3.4445)
    return matrix
