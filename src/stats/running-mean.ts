/** A mean and its error that can be read after any value, by Welford's update. */
export class RunningMean {
  count = 0;
  mean = 0;
  private squares = 0;

  add(value: number): void {
    const step = value - this.mean;
    this.mean += step / ++this.count;
    this.squares += step * (value - this.mean);
  }

  /** The square of the mean's standard error. It needs two values. */
  get squaredError(): number {
    return this.squares / (this.count - 1) / this.count;
  }
}
