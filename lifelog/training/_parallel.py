"""Lightning's data parallelism, kept off the network when all its processes are on one computer."""

import os
import socket

from lightning.pytorch.strategies import DDPStrategy
from torch import distributed

_LOOPBACK = "127.0.0.1"


class Parallel(DDPStrategy):
    def __init__(self) -> None:
        # The attention of an input with one position is never used.
        super().__init__(find_unused_parameters=True)

    def setup_distributed(self) -> None:
        cluster = self.cluster_environment
        # torchrun has its own meeting place, and several computers need the network.
        if cluster and self.num_nodes == 1 and not distributed.is_torchelastic_launched():
            self.set_world_ranks()
            for name in ("GLOO_SOCKET_IFNAME", "NCCL_SOCKET_IFNAME"):
                os.environ.setdefault(name, socket.if_indextoname(1))  # The first interface is the loopback.
            # Left to itself, the store listens on every interface.
            port, is_first = cluster.main_port, self.global_rank == 0
            listener = socket.create_server((_LOOPBACK, port)).detach() if is_first else None
            store = distributed.TCPStore(_LOOPBACK, port, self.world_size, is_first, master_listen_fd=listener)
            backend = self._get_process_group_backend()
            distributed.init_process_group(backend, store=store, rank=self.global_rank, world_size=self.world_size)
        super().setup_distributed()
