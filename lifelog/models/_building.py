"""From a config to its network."""

from lifelog.models._config import ModelConfig
from lifelog.models._network import AttentionNetwork
from lifelog.models._recurrent import RecurrentNetwork
from lifelog.models._transformer import TransformerNetwork


def build_network(config: ModelConfig, vocabulary_size: int, feature_size: int) -> AttentionNetwork:
    network = TransformerNetwork if config.decoder == "transformer" else RecurrentNetwork
    return network(config, vocabulary_size, feature_size)
