// The classes that shapes.cpp defines and prisms.cpp uses.
#pragma once

struct Shape {
  virtual int area() const = 0;
  virtual int volume(int height) const;
};

struct Square : Shape {
  explicit Square(int side) : side(side) {}
  int area() const override;
  int side;
};

struct Triangle : Shape {
  Triangle(int base, int height) : base(base), height(height) {}
  int area() const override;
  int base, height;
};
