"""Topics: ranking the inbox, documents or sentences, and learning from each judgement."""
