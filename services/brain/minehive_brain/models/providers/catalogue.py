"""The APIs that profiles name. Any other prefix of litellm's is passed on to it."""

from dataclasses import dataclass

from minehive_proto.profiles.personas import USUAL_OLLAMA_URL


@dataclass(frozen=True)
class ModelProvider:
    keys: tuple[str, ...] = ()
    """The variables that may hold its key, Mindcraft's first."""
    chat: str = ""
    embedder: str = ""
    domains: str = ""
    """Separated by spaces. A `url` in one of them is the provider's own, and so gets its key."""
    prefix: str = ""
    """litellm's name for it, where that differs."""
    url: str | None = None
    url_variables: tuple[str, ...] = ()
    """litellm's variables for moving it, where we need to know of the move."""


# In the order in which they are picked for a key.
PROVIDERS = {
    "openai": ModelProvider(
        ("OPENAI_API_KEY",),
        "gpt-5.4-mini",
        "text-embedding-3-small",
        "api.openai.com",
        url_variables=("OPENAI_BASE_URL", "OPENAI_API_BASE"),
    ),
    "anthropic": ModelProvider(("ANTHROPIC_API_KEY",), "claude-haiku-4-5", domains="api.anthropic.com"),
    "google": ModelProvider(
        ("GEMINI_API_KEY", "GOOGLE_API_KEY"), "gemini-flash-latest", "gemini-embedding-001", prefix="gemini"
    ),
    "openrouter": ModelProvider(
        ("OPENROUTER_API_KEY", "OR_API_KEY"), "openai/gpt-5.4-mini", "openai/text-embedding-3-small", "openrouter.ai"
    ),
    "xai": ModelProvider(("XAI_API_KEY",), "grok-4.3", domains="api.x.ai"),
    "deepseek": ModelProvider(("DEEPSEEK_API_KEY",), "deepseek-flash", domains="api.deepseek.com"),
    "mistral": ModelProvider(("MISTRAL_API_KEY",), "mistral-small-latest", "mistral-embed", "api.mistral.ai"),
    "groq": ModelProvider(("GROQCLOUD_API_KEY", "GROQ_API_KEY"), "openai/gpt-oss-120b", domains="api.groq.com"),
    "cerebras": ModelProvider(("CEREBRAS_API_KEY",), "gpt-oss-120b", domains="api.cerebras.ai"),
    "qwen": ModelProvider(
        ("QWEN_API_KEY", "DASHSCOPE_API_KEY"),
        "qwen-plus",
        "text-embedding-v3",
        "dashscope.aliyuncs.com dashscope-intl.aliyuncs.com",
        prefix="dashscope",
        url="https://dashscope.aliyuncs.com/compatible-mode/v1",
        url_variables=("DASHSCOPE_API_BASE",),
    ),
    "novita": ModelProvider(("NOVITA_API_KEY",), "openai/gpt-oss-120b", domains="api.novita.ai"),
    "hyperbolic": ModelProvider(
        ("HYPERBOLIC_API_KEY",), "meta-llama/Llama-3.3-70B-Instruct", domains="api.hyperbolic.xyz"
    ),
    "mercury": ModelProvider(
        ("MERCURY_API_KEY", "INCEPTION_API_KEY"),
        "mercury-2",
        domains="api.inceptionlabs.ai",
        prefix="inception",
        url="https://api.inceptionlabs.ai/v1",
    ),
    "glhf": ModelProvider(
        ("GHLF_API_KEY", "GLHF_API_KEY"),
        "hf:meta-llama/Llama-3.3-70B-Instruct",
        domains="glhf.chat",
        prefix="openai",
        url="https://glhf.chat/api/openai/v1",
    ),
    "replicate": ModelProvider(("REPLICATE_API_KEY", "REPLICATE_API_TOKEN"), "meta/meta-llama-3-70b-instruct"),
    "huggingface": ModelProvider(
        ("HUGGINGFACE_API_KEY", "HF_TOKEN"),
        "openai/gpt-oss-120b",
        url_variables=("HF_API_BASE", "HUGGINGFACE_API_BASE"),
    ),
    "azure": ModelProvider(
        ("AZURE_OPENAI_API_KEY", "AZURE_API_KEY", "OPENAI_API_KEY"),
        embedder="text-embedding-3-small",
        domains="openai.azure.com cognitiveservices.azure.com",
        url_variables=("AZURE_API_BASE",),
    ),
    "ollama": ModelProvider(
        ("OLLAMA_API_KEY",),
        "sweaterdog/andy-4:micro-q8_0",
        "embeddinggemma",
        prefix="ollama_chat",
        url=USUAL_OLLAMA_URL,
        url_variables=("OLLAMA_API_BASE",),
    ),
    "vllm": ModelProvider(
        ("HOSTED_VLLM_API_KEY",),
        prefix="hosted_vllm",
        url="http://127.0.0.1:8000/v1",
        url_variables=("HOSTED_VLLM_API_BASE",),
    ),
}
SELF_HOSTED = ("ollama", "vllm")
ALIASES = {"gemini": "google", "ollama_chat": "ollama", "local": "ollama", "hosted_vllm": "vllm"}

# What a name without a prefix gives away, in the order that Mindcraft tries them.
WORDS = {
    "gpt": "openai",
    "o1": "openai",
    "o3": "openai",
    "claude": "anthropic",
    "gemini": "google",
    "grok": "xai",
    "mistral": "mistral",
    "deepseek": "deepseek",
    "qwen": "qwen",
}
