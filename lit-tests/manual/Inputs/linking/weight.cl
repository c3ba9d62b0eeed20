float weight(int distance) { return 1.0f / (2 + distance); }
