// rustc --edition 2021 spectrum.rs $(pkg-config --libs argand-c)
use std::ffi::{c_char, c_void, CStr};
use std::ptr::{null, null_mut};

#[repr(C)]
struct TransformOptions {
    struct_size: usize,
    rank: i64,
    shape: *const i64,
    axis_count: i64,
    axes: *const i64,
    input_strides: *const i64,
    output_strides: *const i64,
    precision: i32,
    kind: i32,
    is_inverse: i32,
    norm: i32,
    effort: i32,
    reserved: i32,
}
const KIND_REAL: i32 = 1;

extern "C" {
    fn argand_last_error() -> *const c_char;
    fn argand_device_open(name: *const c_char, options: *const c_void, device: *mut *mut c_void) -> i32;
    fn argand_device_destroy(device: *mut c_void);
    fn argand_plan_transform(device: *mut c_void, options: &TransformOptions, plan: *mut *mut c_void) -> i32;
    fn argand_plan_destroy(plan: *mut c_void);
    fn argand_execute(plan: *mut c_void, input: *const c_void, output: *mut c_void) -> i32;
}

fn check(status: i32) -> Result<(), String> {
    match status {
        0 => Ok(()),
        _ => Err(unsafe { CStr::from_ptr(argand_last_error()) }.to_string_lossy().into_owned()),
    }
}

fn main() -> Result<(), String> {
    let shape = [4];
    let signal = [0f32, 1.0, 2.0, 3.0];
    let mut spectrum = [[0f32; 2]; 3];
    let (mut device, mut plan) = (null_mut(), null_mut());
    unsafe {
        let options = TransformOptions {
            struct_size: std::mem::size_of::<TransformOptions>(),
            rank: 1,
            shape: shape.as_ptr(),
            kind: KIND_REAL,
            ..std::mem::zeroed()
        };
        check(argand_device_open(b"cpu\0".as_ptr().cast(), null(), &mut device))?;
        check(argand_plan_transform(device, &options, &mut plan))?;
        check(argand_execute(plan, signal.as_ptr().cast(), spectrum.as_mut_ptr().cast()))?;
        argand_plan_destroy(plan);
        argand_device_destroy(device);
    }
    println!("{} {}", spectrum[1][0], spectrum[1][1]);
    Ok(())
}
