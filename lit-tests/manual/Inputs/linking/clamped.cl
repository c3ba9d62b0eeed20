float clamped(float value) { return clamp(value, 0.0f, 1.0f); }
