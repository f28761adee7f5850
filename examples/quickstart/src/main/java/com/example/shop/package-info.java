/** A shop that closes orders which are not paid in time. */
@NullMarked
package com.example.shop;

import org.jspecify.annotations.NullMarked;
