"""The PyTorch side of training-step.ts: the same network, batch shape, dropout sites and optimiser."""

import json
import sys
import time

import torch
from torch import Tensor, nn
from torch.nn import functional


class Network(nn.Module):
    def __init__(self, vocabulary: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocabulary + 2, hidden)
        nn.init.normal_(self.embedding.weight, std=hidden**-0.5)
        self.register_buffer("positions", torch.rand(102, hidden))
        self.dropout = nn.Dropout(dropout)
        self.body = nn.Transformer(hidden, 4, 4, 4, 4 * hidden, dropout, batch_first=True, norm_first=True)
        # Ours drops out after embeddings and sublayers only, so PyTorch is spared the other sites.
        for layer in [*self.body.encoder.layers, *self.body.decoder.layers]:
            layer.dropout = nn.Identity()
        for module in self.body.modules():
            if isinstance(module, nn.MultiheadAttention):
                module.dropout = 0.0

    def embed(self, ids: Tensor) -> Tensor:
        return self.dropout(self.embedding(ids) * self.embedding.embedding_dim**0.5 + self.positions[: ids.shape[1]])

    def forward(self, source: Tensor, previous: Tensor) -> Tensor:
        padding = source == 0
        states = self.body(
            self.embed(source),
            self.embed(previous),
            tgt_mask=nn.Transformer.generate_square_subsequent_mask(previous.shape[1]),
            src_key_padding_mask=padding,
            memory_key_padding_mask=padding,
        )
        return functional.linear(states, self.embedding.weight)


def main(shape: dict) -> None:
    torch.set_num_threads(shape["threads"])
    network = Network(shape["vocabulary"], shape["hidden"], shape["dropout"])
    optimiser = torch.optim.Adam(network.parameters(), lr=1e-4, fused=True)

    def step() -> None:
        ids = torch.randint(5, shape["vocabulary"], (shape["batchSize"], shape["length"] + 1))
        optimiser.zero_grad()
        functional.cross_entropy(network(ids, ids[:, :-1]).flatten(0, 1), ids[:, 1:].flatten()).backward()
        optimiser.step()

    for _ in range(shape["warm"]):
        step()
    start = time.perf_counter()
    for _ in range(shape["timed"]):
        step()
    tokens = shape["timed"] * shape["batchSize"] * shape["length"]
    print(json.dumps({"version": torch.__version__, "rate": tokens / (time.perf_counter() - start)}))


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))
