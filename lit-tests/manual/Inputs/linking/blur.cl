float weight(int distance);
float clamped(float value);

kernel void blur(global float *row) { row[0] = clamped(weight(0) * row[0] + weight(1) * row[1]); }
kernel void clear(global float *row) { row[0] = 0; }
