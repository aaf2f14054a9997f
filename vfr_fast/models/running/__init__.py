"""Running a GGUF file through llama.cpp. These modules need the llm extra."""
