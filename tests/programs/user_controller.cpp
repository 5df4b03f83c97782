// Stands for a user's controller. The Linking tests look for a fused multiply-add in its machine code.
#ifdef __x86_64__
__attribute__((target("fma")))
#endif
float accelerate(float speed, float acceleration, float seconds) {
  return speed + acceleration * seconds;
}
