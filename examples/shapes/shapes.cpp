// The methods, and so the virtual tables.
#include "shapes.h"

int Shape::volume(int height) const { return area() * height; }

int Square::area() const { return side * side; }

int Triangle::area() const { return base * height / 2; }
