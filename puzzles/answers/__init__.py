"""Finding the final answer in what a person or a language model wrote, and judging it."""
